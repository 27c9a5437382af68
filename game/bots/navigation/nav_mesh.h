// Where a kart can drive in one arena, and the drops and jumps that join its parts. It never
// changes, so every bot on every thread shares one.
#pragma once

#include "bots/navigation/polygons.h"

class dtNavMesh; // NOLINT(readability-identifier-naming)

namespace kb {

// A straight run off an edge. All three points are on the ground.
struct Leap {
    static constexpr float kSlowestEntry = 5; // m/s; the test drives begin at these speeds
    static constexpr float kFastestDrop = 14;
    static constexpr float kFastestJump = 20;

    Vec3 start;
    Vec3 lip;
    Vec3 landing;
    Vec3 direction;
    bool isJump = false; // off a ramp at full throttle, rather than over a ledge
};

class NavMesh {
public:
    enum Flag : uint16_t { Drivable = 1, Drop = 2, Jump = 4, Trap = 8 };

    NavMesh() = default;
    // Polygons with no flag are left unused.
    NavMesh(const rcPolyMesh& polygons, std::vector<Leap> leaps);

    // Null if the arena gave no mesh.
    const dtNavMesh* detour() const { return m_detour.get(); }
    const std::vector<Leap>& leaps() const { return m_leaps; }
    float cell() const { return m_cell; }
    bool hasTraps() const { return m_hasTraps; }

private:
    std::shared_ptr<dtNavMesh> m_detour;
    std::vector<Leap> m_leaps;
    float m_cell = 0;
    bool m_hasTraps = false;
};

// Built on the first call, and freed with the arena.
const std::shared_ptr<const NavMesh>& navMeshOf(const Arena& arena);

} // namespace kb
