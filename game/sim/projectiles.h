// Bullets, rockets, missiles and mines, from their launch to their end.
#pragma once

#include "sim/step.h"

namespace kb {

// A mine does nothing until it is this old, by when every client has heard of it.
inline constexpr int32_t kMineArmingTicks = 30;

void launch(const StepContext& context, Seat seat, Weapon weapon, float speed, float range);
void layMine(const StepContext& context, Seat seat);
void flyProjectiles(const StepContext& context);

// The foe that a missile fired now would follow, if there is one.
Seat missileTargetOf(const World& world, Seat seat, const Arena& arena, const Tuning& tuning);

// For each thing that a kart fires, so that no replay shows it twice.
int32_t takeSerial(Kart& kart);

// A missile that is locked on the slot's kart, or null.
const Projectile* findMissileTargeting(const World& world, Seat slot);

} // namespace kb
