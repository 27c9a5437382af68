// Putting karts on the track: after joining, after blowing up or falling, and for a reset.
#pragma once

#include "sim/step.h"

namespace kb {

void clearSeat(World& world, Seat seat);
void sendToWait(Kart& kart, float seconds);
void spawnKarts(const StepContext& context);
void rescueKarts(const StepContext& context);

} // namespace kb
