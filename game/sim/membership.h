// Karts that join and leave a round. The simulation has no player identity, so any joiner is
// treated as possibly the last leaver: leaving and rejoining is never better than staying.
#pragma once

#include "sim/step.h"

namespace kb {

// With NoTeam, the kart gets the smaller team. Replacing the slot's kart scores nothing.
void join(const StepContext& context, Seat slot, Team requestedTeam);

// During the fight, a kart that leaves while damaged or in danger counts as eliminated.
void leave(const StepContext& context, Seat slot);

// Puts a kart into a cleared slot, to spawn after waitTicks.
void enterRound(const StepContext& context, Seat slot, Team requestedTeam, int32_t waitTicks);

int countKartsInTeam(const World& world, Team team);

} // namespace kb
