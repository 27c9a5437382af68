// Keeps an arena's spawn points out of its solid shapes.
#pragma once

#include "arena/arena.h"

#include <span>

namespace kb {

// The sphere that must be free at a spawn point: a kart's hull at its ride height.
inline constexpr float kSpawnClearanceRadius = 0.9F;
inline constexpr float kSpawnClearanceHeight = 1.1F;

// Removes each point that is inside a shape or too near one. If none remains, the nearest free
// ground replaces them; without any, the points stay, so that the arena still loads.
// shapeEnds has the end index of each shape's triangles in arena.solid.
void removeBlockedSpawnPoints(Arena& arena, std::span<const size_t> shapeEnds);

} // namespace kb
