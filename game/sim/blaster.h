// The gun that every kart has.
#pragma once

#include "sim/step.h"

namespace kb {

void fireBlasters(const StepContext& context);
// Whom a bullet hits depends on what its shooter saw, so the server says so in a command.
void landBullet(const StepContext& context, const Command& hit);

} // namespace kb
