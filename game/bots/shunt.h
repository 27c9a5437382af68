// Finds the move that best gets a slow kart out of a tight place, by trying each in the mind.
#pragma once

#include "bots/situation.h"
#include "sim/random.h"

namespace kb {

inline constexpr int kShuntTicks = 40;

// Only the wheel and the pedals are set. With more desperation, from 0 to 1, it cares less for
// where it ends up pointing and more for getting anywhere at all.
Input bestShunt(const Situation& now, Vec3 wanted, float desperation, Random& random);

} // namespace kb
