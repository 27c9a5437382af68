// Recast's part: the ground on which a kart fits, as convex polygons.
#pragma once

#include "arena/arena.h"

struct rcPolyMesh; // NOLINT(readability-identifier-naming)

namespace kb {

// Slopes get polygons of their own, so that a polygon's corners tell its height well enough.
enum class Terrain : uint8_t { None, Flat, Slope, Ice, Air };

using Polygons = std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)>;

// Time and memory are bounded: a large or intricate arena gets coarser cells, and at worst nothing.
Polygons drivablePolygons(const Arena& arena);

} // namespace kb
