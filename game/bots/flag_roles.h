// Who does what in capture the flag. Each bot reads its role off the world, so a team needs no
// talk, and people on it are counted on like anyone else.
#pragma once

#include "bots/strategy.h"

namespace kb {

enum class Role : uint8_t { Fight, Raid, Carry, Escort, Defend, Recover };

struct Duty {
    Role role = Role::Fight;
    std::optional<Goal> errand;
    float urgency = 1;        // scales the effort of the errand: the lower, the less distracts it
    std::optional<Vec3> post; // it prefers foes and pickups near here
    float reluctance = 1;     // scales the effort of any other hunt
};

Duty dutyOf(const Situation& now);

} // namespace kb
