// Moves every kart for one tick: forces first, then bumps, then the hulls through the arena.
#pragma once

#include "sim/step.h"

namespace kb {

void moveKarts(const StepContext& context);

// Changes a kart's velocity from outside, within the top speed that the wire allows.
void shove(Kart& kart, Vec3 change);

// The same, spread over some ticks. Most of it then comes after the kart's driver has heard of it.
void push(Kart& kart, Vec3 change, int32_t ticks);

} // namespace kb
