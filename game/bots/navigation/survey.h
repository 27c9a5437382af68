// Explores a nav mesh from the spawn points, and test-drives a kart off its edges to find leaps.
#pragma once

#include "bots/navigation/nav_mesh.h"

namespace kb {

struct Survey {
    std::vector<bool> reached; // by polygon; the tops of walls and the insides of boxes are not
    std::vector<Leap> leaps;
};

Survey survey(const Arena& arena, const NavMesh& mesh);

} // namespace kb
