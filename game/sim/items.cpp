#include "sim/items.h"

#include "sim/boost.h"
#include "sim/harm.h"
#include "sim/projectiles.h"
#include "sim/rules.h"

namespace kb {
namespace {

void use(const StepContext& context, Seat seat)
{
    const Tuning& tuning = context.tuning;
    Kart& kart = context.world.karts[seat];
    switch (kart.item) {
    case Item::Rockets:
        launch(context, seat, Weapon::Rocket, tuning["rocket.speed"], tuning["rocket.range"]);
        break;
    case Item::Missile:
        launch(context, seat, Weapon::Missile, tuning["missile.speed"], tuning["missile.range"]);
        break;
    case Item::Mines:
        layMine(context, seat);
        break;
    case Item::Shockwave:
        kart.waveTicks = ticksIn(tuning["shockwave.charge_time"]);
        break;
    case Item::Shield:
        kart.protectionTicks =
            std::max(kart.protectionTicks, ticksIn(tuning["pickups.shield_time"]));
        break;
    case Item::Boost:
        boostFor(kart, tuning["boost.item_time"]);
        break;
    case Item::None:
    case Item::Repair:
    case Item::Mystery:
        break;
    }
    kart.itemTicks = ticksIn(tuning["rocket.interval"]);
    if (--kart.ammo <= 0) {
        kart.item = Item::None;
        kart.ammo = 0;
    }
}

void releaseShockwave(const StepContext& context, Seat seat)
{
    World& world = context.world;
    const Tuning& tuning = context.tuning;
    const Vec3 centre = world.karts[seat].position();
    const float radius = tuning["shockwave.radius"];
    std::erase_if(world.projectiles, [&](const Projectile& each) {
        return each.weapon != Weapon::Blaster && world.areFoes(seat, each.owner) &&
               distance(each.position.vector(), centre) < radius;
    });
    explode(
        context, {seat, Weapon::Shockwave, takeSerial(world.karts[seat])},
        {centre, radius / 2, radius, tuning["shockwave.damage"], tuning["shockwave.knockback"]});
}

} // namespace

void useItems(const StepContext& context)
{
    for (Seat seat{}; seat < context.world.endSeat(); ++seat) {
        Kart& kart = context.world.karts[seat];
        const bool armed = kart.onTrack() && weaponsAreLive(context.world.round);
        if (armed && kart.waveTicks == 1) {
            releaseShockwave(context, seat);
        }
        if (!armed || kart.item == Item::None) {
            kart.itemPressesUsed = kart.input.itemPresses;
        } else if (kart.itemTicks == 0 && takePress(kart.input.itemPresses, kart.itemPressesUsed)) {
            use(context, seat);
        }
    }
}

void switchItems(World& world, bool on)
{
    world.round.items = int32_t(on);
    for (Kart& kart : world.karts) {
        kart.item = on ? kart.item : Item::None;
        kart.ammo = on ? kart.ammo : 0;
    }
}

} // namespace kb
