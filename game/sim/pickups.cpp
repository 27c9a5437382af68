#include "sim/pickups.h"

#include "sim/random.h"

namespace kb {
namespace {

int32_t ammoIn(Item item, const Tuning& tuning)
{
    return item == Item::Rockets ? rounded(tuning["pickups.rockets"])
           : item == Item::Mines ? rounded(tuning["pickups.mines"])
                                 : 1;
}

Item drawItem(Round& round)
{
    constexpr std::array kLots{Item::Rockets,   Item::Rockets, Item::Missile,
                               Item::Missile,   Item::Mines,   Item::Mines,
                               Item::Shockwave, Item::Shield,  Item::Boost};
    Random random{uint32_t(round.random)};
    const Item item = kLots[random.below(int(kLots.size()))];
    round.random = int32_t(random.state);
    return item;
}

void give(Kart& kart, Item item, const Tuning& tuning)
{
    if (item == Item::Repair) {
        kart.health = std::min(kart.health + rounded(tuning["pickups.repair"]),
                               rounded(tuning["rules.health"]));
    } else {
        kart.item = item;
        kart.ammo = ammoIn(item, tuning);
    }
}

// The nearest wins a tie, so that no seat is favoured.
Seat collectorOf(const StepContext& context, const Pad& pad)
{
    Seat collector = NoSeat;
    const float reach = context.tuning["pickups.reach"];
    float nearest = reach * reach;
    for (const Seat seat : context.karts.near(pad.ground, reach)) {
        const Kart& kart = context.world.karts[seat];
        const Vec3 away = kart.position() - (pad.ground + kUp * kRideHeight);
        if (dot(away, away) < nearest && canUse(kart, pad.item, context.tuning) &&
            hasLineOfSight(kart, pad.ground, context.arena)) {
            nearest = dot(away, away);
            collector = seat;
        }
    }
    return collector;
}

} // namespace

bool canUse(const Kart& kart, Item item, const Tuning& tuning)
{
    if (kart.state != KartState::Driving) {
        return false;
    }
    return item == Item::Repair
               ? kart.health < rounded(tuning["rules.health"])
               : kart.item == Item::None || (kart.item == item && kart.ammo < ammoIn(item, tuning));
}

bool hasLineOfSight(const Kart& kart, Vec3 ground, const Arena& arena)
{
    return arena.solid.isClear(kart.position(), ground + kUp * kRideHeight);
}

void collectPickups(const StepContext& context)
{
    World& world = context.world;
    for (size_t index = 0; world.round.items != 0 && index < world.pads.size(); ++index) {
        const Pad& pad = context.arena.pads[index];
        const Seat seat = world.pads[index].emptyTicks == 0 ? collectorOf(context, pad) : NoSeat;
        if (seat != NoSeat) {
            const Item item = pad.item == Item::Mystery ? drawItem(world.round) : pad.item;
            give(world.karts[seat], item, context.tuning);
            world.pads[index].emptyTicks = ticksIn(context.tuning["pickups.return_time"]);
            context.report({.kind = Event::Kind::Pickup,
                            .seat = seat,
                            .serial = int32_t(index),
                            .amount = int32_t(item)});
        }
    }
}

} // namespace kb
