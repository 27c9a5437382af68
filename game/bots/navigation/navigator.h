// Detour's part: one bot's questions to a nav mesh. They need working memory, so each has its own.
#pragma once

#include "bots/navigation/nav_mesh.h"

class dtNavMeshQuery; // NOLINT(readability-identifier-naming)

namespace kb {

// A point on the mesh.
struct Spot {
    uint32_t polygon = 0;
    Vec3 point;
};

// Where the mesh ends, a kart's width short of a wall or a drop.
struct Edge {
    float distance = 0;
    Vec3 point;
    Vec3 inward;
};

struct Route {
    static constexpr int kMostCorners = 6;

    // A long route is cut short, and none goes on past its first leap, which is the last corner.
    std::array<Vec3, kMostCorners> corners;
    int count = 0;
    std::optional<Leap> leap;
    bool arrives = false;
};

class Navigator {
public:
    // The mesh must outlive every question. An empty one locates nothing.
    explicit Navigator(const NavMesh& mesh);

    std::optional<Spot> locate(Vec3 ground) const;
    // True in a region that a kart cannot drive out of. No other query sees such regions.
    bool isInTrap(Vec3 ground) const;
    bool isRimOfTrap(const Edge& edge, const Arena& arena) const;
    std::optional<Edge> edgeAlong(const Spot& from, Vec3 direction, float limit) const;
    float room(const Spot& from, Vec3 direction, float limit) const;
    bool isStraightRun(const Spot& from, const Spot& to) const;
    Route route(const Spot& from, const Spot& to, bool mayJump) const;

private:
    Vec3 justInside(uint32_t polygon, Vec3 point) const;
    void widenCorners(Vec3 from, Route& route) const;

    const NavMesh* m_mesh;
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery*)> m_query;
};

// Whether a kart that went over this edge would fall out of the arena.
bool isBrink(const Edge& edge, const Arena& arena);

} // namespace kb
