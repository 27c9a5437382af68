#include "bots/navigation/navigator.h"

#include "bots/test_drive.h"

#include <recastnavigation/DetourNavMeshQuery.h>

namespace kb {
namespace {

constexpr int kMostNodes = 512; // a search that needs more gives the best part of a route
constexpr int kMostPolygons = 96;
constexpr float kCornerBerth = 1.5F;

dtQueryFilter filterFor(uint16_t flags)
{
    dtQueryFilter filter;
    filter.setIncludeFlags(flags);
    filter.setAreaCost(int(Terrain::Ice), 1.5F);
    filter.setAreaCost(int(Terrain::Air), 1.1F);
    return filter;
}

const dtQueryFilter kWithoutJumps = filterFor(NavMesh::Drivable | NavMesh::Drop);
const dtQueryFilter kWithJumps = filterFor(NavMesh::Drivable | NavMesh::Drop | NavMesh::Jump);
const dtQueryFilter kTraps = filterFor(NavMesh::Trap);

} // namespace

Navigator::Navigator(const NavMesh& mesh)
    : m_mesh(&mesh),
      m_query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery)
{
    if (!mesh.detour() || dtStatusFailed(m_query->init(mesh.detour(), kMostNodes))) {
        m_query.reset();
    }
}

// A ray that starts exactly on a polygon's edge may be taken to miss the polygon.
Vec3 Navigator::justInside(uint32_t polygon, Vec3 point) const
{
    const dtMeshTile* tile = nullptr;
    const dtPoly* shape = nullptr;
    m_mesh->detour()->getTileAndPolyByRefUnsafe(polygon, &tile, &shape);
    Vec3 sum;
    for (const uint16_t corner : std::span(shape->verts, shape->vertCount)) {
        const float* at = &tile->verts[corner * 3];
        sum += {at[0], at[1], at[2]};
    }
    return mix(point, sum * (1 / float(shape->vertCount)), 0.01F);
}

std::optional<Spot> Navigator::locate(Vec3 ground) const
{
    if (!m_query) {
        return std::nullopt;
    }
    const float far = 3 + 2 * m_mesh->cell();
    for (const Vec3 reach : {Vec3{0, 1, 0}, Vec3{far, 5, far}}) {
        Spot spot;
        bool isOver = false;
        m_query->findNearestPoly(&ground.x, &reach.x, &kWithoutJumps, &spot.polygon, &spot.point.x,
                                 &isOver);
        if (spot.polygon != 0 && (reach.x > 0 || (isOver && distance(spot.point, ground) < 1))) {
            return Spot{spot.polygon, justInside(spot.polygon, spot.point)};
        }
    }
    return std::nullopt;
}

bool Navigator::isInTrap(Vec3 ground) const
{
    constexpr Vec3 kExtent{2, 0.8F, 2}; // the mesh ends about 1.5 m short of the trap's walls
    if (!m_query || !m_mesh->hasTraps()) {
        return false;
    }
    Spot spot;
    m_query->findNearestPoly(&ground.x, &kExtent.x, &kTraps, &spot.polygon, &spot.point.x);
    return spot.polygon != 0 && std::abs(spot.point.y - ground.y) < kExtent.y &&
           length(level(spot.point - ground)) < kExtent.x;
}

bool Navigator::isRimOfTrap(const Edge& edge, const Arena& arena) const
{
    constexpr float kDistanceBeyond = 3.5F;
    constexpr Vec3 kDownward{0, -30, 0};
    if (!m_mesh->hasTraps()) {
        return false;
    }
    const Vec3 beyond = edge.point + kUp * kRideHeight - edge.inward * kDistanceBeyond;
    const std::optional<RayHit> ground = arena.solid.castRay(beyond, kDownward);
    return ground && isInTrap(beyond + kDownward * ground->share);
}

std::optional<Edge> Navigator::edgeAlong(const Spot& from, Vec3 direction, float limit) const
{
    const Vec3 to = from.point + direction * limit;
    std::array<dtPolyRef, kMostPolygons> crossed;
    dtRaycastHit hit{.path = crossed.data(), .maxPath = kMostPolygons};
    m_query->raycast(from.polygon, &from.point.x, &to.x, &kWithoutJumps, 0, &hit);
    if (hit.t > 1) {
        return std::nullopt;
    }
    Edge edge{hit.t * limit, mix(from.point, to, hit.t),
              normalized({hit.hitNormal[0], 0, hit.hitNormal[2]}, -direction)};
    if (hit.pathCount > 0) {
        const Vec3 unlevelled = edge.point;
        m_query->closestPointOnPoly(crossed[hit.pathCount - 1], &unlevelled.x, &edge.point.x,
                                    nullptr);
    }
    return edge;
}

float Navigator::room(const Spot& from, Vec3 direction, float limit) const
{
    const Vec3 to = from.point + direction * limit;
    dtRaycastHit hit{};
    m_query->raycast(from.polygon, &from.point.x, &to.x, &kWithoutJumps, 0, &hit);
    return std::min(hit.t, 1.0F) * limit;
}

// A ray knows no heights, so it may end under or over the spot.
bool Navigator::isStraightRun(const Spot& from, const Spot& to) const
{
    std::array<dtPolyRef, kMostPolygons> crossed;
    dtRaycastHit hit{.path = crossed.data(), .maxPath = kMostPolygons};
    m_query->raycast(from.polygon, &from.point.x, &to.point.x, &kWithoutJumps, 0, &hit);
    return hit.t > 1 && hit.pathCount > 0 && crossed[hit.pathCount - 1] == to.polygon;
}

Route Navigator::route(const Spot& from, const Spot& to, bool mayJump) const
{
    std::array<dtPolyRef, kMostPolygons> path;
    int pathSize = 0;
    const dtStatus status = m_query->findPath(from.polygon, to.polygon, &from.point.x, &to.point.x,
                                              mayJump ? &kWithJumps : &kWithoutJumps, path.data(),
                                              &pathSize, kMostPolygons);
    if (pathSize == 0) {
        return {};
    }
    constexpr int kPoints = Route::kMostCorners + 1;
    std::array<float, size_t{3} * kPoints> points;
    std::array<uint8_t, kPoints> kinds;
    std::array<dtPolyRef, kPoints> polygons;
    int count = 0;
    m_query->findStraightPath(&from.point.x, &to.point.x, path.data(), pathSize, points.data(),
                              kinds.data(), polygons.data(), &count, kPoints);

    Route route{.arrives = !dtStatusDetail(status, DT_PARTIAL_RESULT) ||
                           dtStatusDetail(status, DT_OUT_OF_NODES)};
    for (int index = 0; index < count && !route.leap; ++index) {
        if ((kinds[index] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) != 0) {
            route.leap =
                m_mesh
                    ->leaps()[m_mesh->detour()->getOffMeshConnectionByRef(polygons[index])->userId];
        }
        if (index > 0 || route.leap) {
            route.corners[route.count++] = {points[3 * index], points[3 * index + 1],
                                            points[3 * index + 2]};
        }
    }
    widenCorners(from.point, route);
    return route;
}

// The shortest way grazes every corner, which leaves a kart no room for error.
void Navigator::widenCorners(Vec3 from, Route& route) const
{
    for (int index = 0; index + 1 < route.count; ++index) {
        const Vec3 corner = route.corners[index];
        const Vec3 outward =
            normalized(normalized(level(corner - from), {}) -
                           normalized(level(route.corners[index + 1] - corner), {}),
                       {});
        if (const std::optional<Spot> spot = locate(corner + outward * 0.2F)) {
            route.corners[index] =
                spot->point + outward * (room(*spot, outward, 2 * kCornerBerth) / 2);
        }
        from = corner;
    }
}

bool isBrink(const Edge& edge, const Arena& arena)
{
    constexpr float kBeyond = 3.5F;
    const Vec3 hull = edge.point + kUp * (kRideHeight - kHullRadius / 2);
    const Vec3 over = hull - edge.inward * kBeyond;
    return isOverTheVoid(over, arena) && arena.solid.isClear(hull, over);
}

} // namespace kb
