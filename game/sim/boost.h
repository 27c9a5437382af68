// Boosts that driving earns: from pads, and from a held drift.
#pragma once

#include "sim/body.h"
#include "tuning/tuning.h"

namespace kb {

void earnBoost(Kart& kart, const Body& body, const Ground& ground, const Tuning& tuning);
// A boost never cuts a longer one short.
void boostFor(Kart& kart, float seconds);

// The kart's input, with the handbrake held a little longer if a tap in a turn has not yet begun a
// drift. The steering takes most of a short tap to reach full lock.
Input extendHandbrakeTap(const Kart& kart);

// What ending the drift now would earn: 0, 1 or 2 rewards.
int driftCharge(const Kart& kart, const Tuning& tuning);

} // namespace kb
