#include "sim/harm.h"

#include "sim/movement.h"
#include "sim/rules.h"

namespace kb {
namespace {

constexpr float kBlastLift = 0.5F; // upward part of a blast's shove

} // namespace

void blame(const StepContext& context, Seat victim, Seat culprit)
{
    if (context.world.areFoes(victim, culprit)) {
        context.world.karts[victim].blamed = culprit;
        context.world.karts[victim].blameTicks = ticksIn(context.tuning["rules.blame_time"]);
    }
}

void hurt(const StepContext& context, Seat target, const Attack& attack, float damage, Vec3 impulse)
{
    Kart& kart = context.world.karts[target];
    int32_t taken = 0;
    if (kart.onTrack() && kart.protectionTicks == 0 && weaponsAreLive(context.world.round)) {
        const Vec3 change = impulse * (1 / context.tuning["body.mass"]);
        if (attack.weapon == Weapon::Blaster) {
            push(kart, change, ticksIn(context.tuning["blaster.knockback_time"]));
        } else {
            shove(kart, change);
        }
        kart.hurtBy = attack.by;
        kart.hurtWith = attack.weapon;
        kart.hurtTicks = kMemoryTicks;
        blame(context, target, attack.by);
        taken = std::min(rounded(damage), kart.health);
        kart.health -= taken;
    }
    context.report({.kind = Event::Kind::Hit,
                    .seat = attack.by,
                    .other = target,
                    .serial = attack.serial,
                    .weapon = attack.weapon,
                    .amount = taken});
    if (kart.state == KartState::Driving && kart.health == 0) {
        eliminate(context, target, attack.by, attack.weapon);
    }
}

void explode(const StepContext& context, const Attack& attack, const Blast& blast)
{
    context.report({.kind = Event::Kind::Blast,
                    .seat = attack.by,
                    .serial = attack.serial,
                    .weapon = attack.weapon,
                    .position = Fixed3::from(blast.centre)});
    for (const Seat seat : context.karts.near(blast.centre, blast.reach)) {
        const Kart& kart = context.world.karts[seat];
        const Vec3 away = kart.position() - blast.centre;
        const float strength = 1 - shareOf(length(away), blast.core, blast.reach);
        if (context.world.areFoes(attack.by, seat) && strength > 0 &&
            context.arena.solid.isClear(blast.centre, kart.position())) {
            const Vec3 direction = normalized(normalized(away) + kUp * kBlastLift);
            hurt(context, seat, attack, blast.damage * strength,
                 direction * (blast.knockback * strength));
        }
    }
}

void eliminate(const StepContext& context, Seat victim, Seat attacker, Weapon weapon)
{
    Kart& kart = context.world.karts[victim];
    kart.state = KartState::Burning;
    kart.stateTicks = ticksIn(context.tuning["rules.burn_time"]);
    kart.health = 0;
    scoreElimination(context, victim, attacker);
    context.report({.kind = Event::Kind::Elimination,
                    .seat = attacker,
                    .other = victim,
                    .serial = kart.life,
                    .weapon = weapon});
}

} // namespace kb
