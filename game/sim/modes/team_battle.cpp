// Two teams. Every wreck is a point for the other side, a careless fall too.

#include "sim/modes/modes.h"

namespace kb {

constinit const ModeRules kTeamBattle{
    .key = "teams",
    .title = "Team battle",
    .goal = "First team to %1 knockouts",
    .hasTeams = true,
    .target = "rules.team_knockouts",
    .targetGrowsInACrowd = true,
    .noteWreck =
        [](World& world, Seat victim) {
            if (const Team team = world.karts[victim].team; team != NoTeam) {
                ++world.round.sides[rivalOf(team)].score;
            }
        },
};

} // namespace kb
