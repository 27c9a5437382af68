// Pads and the items on them.
#pragma once

#include "sim/step.h"

namespace kb {

void collectPickups(const StepContext& context);

// False if the item would be wasted on this kart, which then leaves it for another.
bool canUse(const Kart& kart, Item item, const Tuning& tuning);

// False if solid geometry is between the kart and a pickup or flag that stands on this ground.
bool hasLineOfSight(const Kart& kart, Vec3 ground, const Arena& arena);

} // namespace kb
