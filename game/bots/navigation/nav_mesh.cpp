#include "bots/navigation/nav_mesh.h"

#include "bots/navigation/survey.h"
#include "bots/navigation/trap_regions.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <span>

namespace kb {
namespace {

constexpr float kLinkReach = 1; // metres within which the end of a leap finds its polygon

std::shared_ptr<const NavMesh> buildNavMesh(const Arena& arena)
{
    const Polygons polygons = drivablePolygons(arena);
    if (!polygons) {
        return std::make_shared<const NavMesh>();
    }
    std::fill_n(polygons->flags, polygons->npolys, NavMesh::Drivable);
    const NavMesh unsurveyed(*polygons, {});
    Survey found = survey(arena, unsurveyed);
    const std::vector<size_t> trapPolygons = removeTrapRegions(found, arena, unsurveyed);
    for (size_t index = 0; index < found.reached.size(); ++index) {
        polygons->flags[index] = found.reached[index] ? NavMesh::Drivable : 0;
    }
    for (const size_t index : trapPolygons) {
        polygons->flags[index] = NavMesh::Trap;
    }
    return std::make_shared<const NavMesh>(*polygons, std::move(found.leaps));
}

} // namespace

NavMesh::NavMesh(const rcPolyMesh& polygons, std::vector<Leap> leaps)
    : m_leaps(std::move(leaps)),
      m_cell(polygons.cs),
      m_hasTraps(
          std::ranges::contains(std::span(polygons.flags, size_t(polygons.npolys)), uint16_t{Trap}))
{
    std::vector<float> ends;
    std::vector<uint16_t> flags;
    std::vector<uint32_t> indices;
    for (const Leap& leap : m_leaps) {
        for (const Vec3 end : {leap.start, leap.landing}) {
            ends.insert(ends.end(), {end.x, end.y, end.z});
        }
        flags.push_back(leap.isJump ? Jump : Drop);
        indices.push_back(uint32_t(indices.size()));
    }
    const std::vector<float> reaches(m_leaps.size(), kLinkReach);
    const std::vector<uint8_t> areas(m_leaps.size(), uint8_t(Terrain::Air));
    const std::vector<uint8_t> bothWays(m_leaps.size(), 0);
    dtNavMeshCreateParams parts{.verts = polygons.verts,
                                .vertCount = polygons.nverts,
                                .polys = polygons.polys,
                                .polyFlags = polygons.flags,
                                .polyAreas = polygons.areas,
                                .polyCount = polygons.npolys,
                                .nvp = polygons.nvp,
                                .offMeshConVerts = ends.data(),
                                .offMeshConRad = reaches.data(),
                                .offMeshConFlags = flags.data(),
                                .offMeshConAreas = areas.data(),
                                .offMeshConDir = bothWays.data(),
                                .offMeshConUserID = indices.data(),
                                .offMeshConCount = int(m_leaps.size()),
                                .walkableClimb = kLinkReach,
                                .cs = polygons.cs,
                                .ch = polygons.ch,
                                .buildBvTree = true};
    std::ranges::copy(polygons.bmin, parts.bmin);
    std::ranges::copy(polygons.bmax, parts.bmax);

    uint8_t* data = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&parts, &data, &size)) {
        m_detour.reset(dtAllocNavMesh(), dtFreeNavMesh);
        if (dtStatusFailed(m_detour->init(data, size, DT_TILE_FREE_DATA))) {
            m_detour.reset();
            dtFree(data);
        }
    }
}

const std::shared_ptr<const NavMesh>& navMeshOf(const Arena& arena)
{
    return arena.navMesh.get([&] { return buildNavMesh(arena); });
}

} // namespace kb
