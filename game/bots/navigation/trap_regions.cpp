#include "bots/navigation/trap_regions.h"

#include "bots/navigation/navigator.h"

#include <recastnavigation/DetourNavMesh.h>

#include <numeric>
#include <span>

namespace kb {
namespace {

// Of the reached area. A larger region with no exit is a main floor, below raised spawn points.
constexpr float kMaxTrapAreaFraction = 0.25F;

// A region is a set of polygons that are connected without leaps.
struct Regions {
    std::vector<size_t> indexByPolygon;
    std::vector<float> areas; // m², of reached polygons only
};

float computeArea(const dtPoly& polygon, const dtMeshTile& tile)
{
    const auto getCorner = [&](int index) {
        const float* at = &tile.verts[polygon.verts[index] * 3];
        return Vec3{at[0], 0, at[2]};
    };
    float area = 0;
    for (int index = 2; index < polygon.vertCount; ++index) {
        area += length(cross(getCorner(index - 1) - getCorner(0), getCorner(index) - getCorner(0)));
    }
    return area / 2;
}

Regions findRegions(const dtMeshTile& tile, const std::vector<bool>& isReached)
{
    constexpr size_t kUnassigned = SIZE_MAX;
    Regions regions{std::vector(isReached.size(), kUnassigned), {}};
    for (size_t seed = 0; seed < isReached.size(); ++seed) {
        if (regions.indexByPolygon[seed] != kUnassigned) {
            continue;
        }
        float area = 0;
        for (std::vector pending{seed}; !pending.empty();) {
            const size_t index = pending.back();
            pending.pop_back();
            if (regions.indexByPolygon[index] != kUnassigned) {
                continue;
            }
            regions.indexByPolygon[index] = regions.areas.size();
            const dtPoly& polygon = tile.polys[index];
            area += isReached[index] ? computeArea(polygon, tile) : 0;
            for (const uint16_t neighbour : std::span(polygon.neis, polygon.vertCount)) {
                if (neighbour != 0) {
                    pending.push_back(size_t(neighbour - 1));
                }
            }
        }
        regions.areas.push_back(area);
    }
    return regions;
}

} // namespace

std::vector<size_t> removeTrapRegions(Survey& survey, const Arena& arena, const NavMesh& mesh)
{
    if (survey.leaps.empty()) {
        return {};
    }
    const Regions regions = findRegions(*mesh.detour()->getTile(0), survey.reached);
    const Navigator navigator(mesh);
    const size_t offMesh = regions.areas.size();
    const auto findRegion = [&](Vec3 ground) {
        const std::optional<Spot> spot = navigator.locate(ground);
        return spot ? regions.indexByPolygon[mesh.detour()->decodePolyIdPoly(spot->polygon)]
                    : offMesh;
    };

    const float totalArea = std::accumulate(regions.areas.begin(), regions.areas.end(), 0.0F);
    std::vector<bool> isOpen(offMesh + 1, true);
    for (size_t region = 0; region < offMesh; ++region) {
        isOpen[region] = regions.areas[region] >= totalArea * kMaxTrapAreaFraction;
    }
    for (const Place& point : arena.spawnPoints) {
        isOpen[findRegion(point.ground)] = true;
    }
    std::vector<std::pair<size_t, size_t>> links;
    links.reserve(survey.leaps.size());
    for (const Leap& leap : survey.leaps) {
        links.emplace_back(findRegion(leap.start), findRegion(leap.landing));
    }
    for (bool hasChanged = true; hasChanged;) {
        hasChanged = false;
        for (const auto& [from, to] : links) {
            if (isOpen[to] && !isOpen[from]) {
                isOpen[from] = hasChanged = true;
            }
        }
    }

    std::erase_if(survey.leaps,
                  [&](const Leap& leap) { return !isOpen[findRegion(leap.landing)]; });
    std::vector<size_t> trapPolygons;
    for (size_t index = 0; index < survey.reached.size(); ++index) {
        if (survey.reached[index] && !isOpen[regions.indexByPolygon[index]]) {
            survey.reached[index] = false;
            trapPolygons.push_back(index);
        }
    }
    return trapPolygons;
}

} // namespace kb
