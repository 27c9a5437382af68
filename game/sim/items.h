// What each item does when it is used.
#pragma once

#include "sim/step.h"

namespace kb {

void useItems(const StepContext& context);
// Switching them off also takes away those that karts hold.
void switchItems(World& world, bool on);

} // namespace kb
