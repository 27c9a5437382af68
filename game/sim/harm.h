// Damage and eliminations. Every source of harm comes through here, so protection covers them all.
#pragma once

#include "sim/step.h"

namespace kb {

struct Attack {
    Seat by = NoSeat;
    Weapon weapon = Weapon::Blaster;
    int32_t serial = 0;
};

void hurt(const StepContext& context, Seat target, const Attack& attack, float damage,
          Vec3 impulse);

struct Blast {
    Vec3 centre;
    float core;  // metres within which it has its full strength
    float reach; // at which it has none
    float damage;
    float knockback;
};

// Spares the attacker and its allies, and whoever has a wall for cover.
void explode(const StepContext& context, const Attack& attack, const Blast& blast);

// If the victim soon falls, a foe gets the credit.
void blame(const StepContext& context, Seat victim, Seat culprit);
// The attacker may be nobody.
void eliminate(const StepContext& context, Seat victim, Seat attacker, Weapon weapon);

} // namespace kb
