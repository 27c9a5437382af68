#include "bots/navigation/polygons.h"

#include <recastnavigation/Recast.h>

namespace kb {
namespace {

constexpr float kFinestCell = 0.5F; // metres
constexpr float kCoarsestCell = 8;
constexpr float kCellHeight = 0.1F;
constexpr float kHeightRange = 30; // metres above and below the spawn points
constexpr float kHeadroom = 2.2F;
constexpr float kClearance = 1.4F; // from walls and edges
constexpr float kKerb = 0.4F;
constexpr float kSteepest = 0.8F; // least upward part of a normal
constexpr float kFlat = 0.997F;

constexpr float kMostColumns = 100'000;
constexpr float kMostCellsDrawn = 1'500'000;
constexpr int kMostSpans = 250'000;
constexpr int kMostRimSpans = 12'000;
constexpr int kMostRimSpansForWatershed = 5000;
constexpr double kMostFillingWork = 2e7; // to fill an outline costs the cube of its corners

using Field = std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)>;

Box boundsOf(const Arena& arena)
{
    Box spawns;
    for (const Place& point : arena.spawnPoints) {
        spawns.include(point.ground);
    }
    Box bounds = arena.solid.bounds().grown({1, 1, 1});
    bounds.low.y = std::max(
        {bounds.low.y, spawns.low.y - kHeightRange, arena.fallHeight.value_or(bounds.low.y)});
    bounds.high.y = std::min(bounds.high.y + kHeadroom, spawns.high.y + kHeightRange);
    return bounds;
}

bool isAffordable(const Arena& arena, const Box& bounds, float cell)
{
    float drawn = 0;
    for (const Triangle& each : arena.solid.triangles()) {
        const Vec3 first = level(each.b - each.a) * (1 / cell);
        const Vec3 second = level(each.c - each.a) * (1 / cell);
        drawn += length(cross(first, second)) / 2 + length(first) + length(second) + 1;
    }
    const Vec3 size = (bounds.high - bounds.low) * (1 / cell);
    return size.x * size.z <= kMostColumns && drawn <= kMostCellsDrawn;
}

Terrain terrainOf(const Triangle& triangle)
{
    return triangle.normal.y < kSteepest      ? Terrain::None
           : triangle.surface == Surface::Ice ? Terrain::Ice
           : triangle.normal.y < kFlat        ? Terrain::Slope
                                              : Terrain::Flat;
}

// The length in cells of all outlines.
int rimSpansOf(const rcCompactHeightfield& field)
{
    int rims = 0;
    for (int row = 0; row < field.height; ++row) {
        for (int column = 0; column < field.width; ++column) {
            const rcCompactCell& cell = field.cells[column + row * field.width];
            for (int span = cell.index; span < cell.index + cell.count; ++span) {
                bool isRim = false;
                for (int way = 0; way < 4 && !isRim; ++way) {
                    const int layer = rcGetCon(field.spans[span], way);
                    const int next =
                        column + rcGetDirOffsetX(way) + (row + rcGetDirOffsetY(way)) * field.width;
                    isRim = layer == RC_NOT_CONNECTED ||
                            field.areas[field.cells[next].index + layer] != field.areas[span];
                }
                rims += int(isRim && field.areas[span] != RC_NULL_AREA);
            }
        }
    }
    return rims;
}

Field openGround(rcContext& context, const Arena& arena, const Box& bounds, float cell)
{
    const int headroom = rounded(kHeadroom / kCellHeight);
    const int climb = rounded(std::max(kKerb, cell * 0.6F) / kCellHeight);
    const Vec3 size = (bounds.high - bounds.low) * (1 / cell);
    const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> solid(rcAllocHeightfield(),
                                                                         rcFreeHeightField);
    bool fine = rcCreateHeightfield(&context, *solid, int(size.x) + 1, int(size.z) + 1,
                                    &bounds.low.x, &bounds.high.x, cell, kCellHeight);
    for (const Triangle& each : arena.solid.triangles()) {
        fine = fine && rcRasterizeTriangle(&context, &each.a.x, &each.b.x, &each.c.x,
                                           uint8_t(terrainOf(each)), *solid, 2);
    }
    Field field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (fine) {
        rcFilterLowHangingWalkableObstacles(&context, rounded(kKerb / kCellHeight), *solid);
        rcFilterWalkableLowHeightSpans(&context, headroom, *solid);
    }
    fine = fine && rcGetHeightFieldSpanCount(&context, *solid) <= kMostSpans &&
           rcBuildCompactHeightfield(&context, headroom, climb, *solid, *field) &&
           rcErodeWalkableArea(&context, std::max(rounded(kClearance / cell), 1), *field);
    if (!fine) {
        field.reset();
    }
    return field;
}

Polygons polygonsOf(rcContext& context, rcCompactHeightfield& field)
{
    // In cells.
    constexpr int kSmallestIsland = 8;
    constexpr int kSmallestRegion = 400;
    constexpr float kOutlineError = 1.1F;
    constexpr int kLongestEdge = 32;
    constexpr int kMostCorners = 6;
    const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> outlines(rcAllocContourSet(),
                                                                          rcFreeContourSet);
    // Watershed regions make better routes, but one with many holes takes minutes to outline.
    const int rims = rimSpansOf(field);
    bool fine = rims <= kMostRimSpans &&
                (rims <= kMostRimSpansForWatershed
                     ? rcBuildDistanceField(&context, field) &&
                           rcBuildRegions(&context, field, 0, kSmallestIsland, kSmallestRegion)
                     : rcBuildRegionsMonotone(&context, field, 0, kSmallestIsland, 0)) &&
                rcBuildContours(&context, field, kOutlineError, kLongestEdge, *outlines);
    double work = 0;
    for (const rcContour& each : std::span(outlines->conts, outlines->nconts)) {
        work += double(each.nverts) * each.nverts * each.nverts;
    }
    Polygons polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    fine = fine && work > 0 && work <= kMostFillingWork &&
           rcBuildPolyMesh(&context, *outlines, kMostCorners, *polygons) && polygons->npolys > 0;
    if (!fine) {
        polygons.reset();
    }
    return polygons;
}

} // namespace

Polygons drivablePolygons(const Arena& arena)
{
    rcContext context(false);
    const Box bounds = boundsOf(arena);
    float cell = kFinestCell;
    while (cell <= kCoarsestCell) {
        if (!isAffordable(arena, bounds, cell)) {
            cell *= 1.2F;
            continue;
        }
        if (const Field field = openGround(context, arena, bounds, cell)) {
            if (Polygons polygons = polygonsOf(context, *field)) {
                return polygons;
            }
        }
        cell *= 2;
    }
    return {nullptr, rcFreePolyMesh};
}

} // namespace kb
