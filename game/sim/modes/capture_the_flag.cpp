// Bring the other team's flag to your own, which must be at home.

#include "sim/modes/modes.h"
#include "sim/pickups.h"

#include <utility>

namespace kb {
namespace {

constexpr float kFlagReach = 2.8F;
constexpr float kLongestDrop = 12; // metres; from higher up, or over nothing, a flag goes home

// The nearest, so that no seat is favoured.
Seat firstAt(const StepContext& context, Vec3 place, Team team)
{
    Seat first = NoSeat;
    float nearest = kFlagReach;
    for (const Seat seat : context.karts.near(place, kFlagReach)) {
        const Kart& kart = context.world.karts[seat];
        const float away = distance(kart.position(), place + kUp * kRideHeight);
        if (kart.state == KartState::Driving && kart.team == team && away < nearest &&
            hasLineOfSight(kart, place, context.arena)) {
            nearest = away;
            first = seat;
        }
    }
    return first;
}

void sendHome(const StepContext& context, Team team, Event::Kind kind, Seat by)
{
    Side& side = context.world.round.sides[team];
    side = {.score = side.score};
    context.report({.kind = kind, .seat = by, .serial = team});
}

void drop(const StepContext& context, Team team)
{
    Side& side = context.world.round.sides[team];
    const Seat carrier = std::exchange(side.flagCarrier, NoSeat);
    const Kart& kart = context.world.karts[carrier];
    const auto ground = context.arena.solid.castRay(kart.position(), kUp * -kLongestDrop);
    const Vec3 place = kart.position() - kUp * (ground ? ground->share * kLongestDrop : 0);
    if (kart.state == KartState::Driving || kart.deaths == 0 || !ground ||
        place.y < context.arena.fallHeight.value_or(place.y)) {
        sendHome(context, team, Event::Kind::FlagReturned, NoSeat);
        return;
    }
    side.flagDroppedAt = Fixed3::from(place);
    side.flagReturnTicks = ticksIn(context.tuning["rules.flag_return_time"]);
    context.report({.kind = Event::Kind::FlagDropped, .seat = carrier, .serial = team});
}

void carry(const StepContext& context, Team team)
{
    World& world = context.world;
    const Seat seat = world.round.sides[team].flagCarrier;
    Kart& carrier = world.karts[seat];
    const Team raiders = rivalOf(team);
    const bool rescued = std::ranges::any_of(context.events, [&](const Event& event) {
        return event.tick == world.tick && event.kind == Event::Kind::Rescue && event.seat == seat;
    });
    if (carrier.state != KartState::Driving || rescued) {
        drop(context, team);
    } else if (world.round.sides[raiders].flagIsHome() &&
               distance(carrier.position(), context.arena.bases[raiders] + kUp * kRideHeight) <
                   kFlagReach &&
               hasLineOfSight(carrier, context.arena.bases[raiders], context.arena)) {
        ++carrier.score;
        ++world.round.sides[raiders].score;
        sendHome(context, team, Event::Kind::FlagCaptured, seat);
    }
}

void runFlag(const StepContext& context, Team team)
{
    Side& side = context.world.round.sides[team];
    if (side.flagCarrier != NoSeat) {
        carry(context, team);
        return;
    }
    const Vec3 place = flagPlace(context.world, context.arena, team);
    const Seat defender = side.flagIsHome() ? NoSeat : firstAt(context, place, team);
    if (defender != NoSeat || side.flagReturnTicks == 1) {
        sendHome(context, team, Event::Kind::FlagReturned, defender);
    } else if (const Seat raider = firstAt(context, place, rivalOf(team)); raider != NoSeat) {
        side = {.score = side.score, .flagCarrier = raider};
        context.report({.kind = Event::Kind::FlagTaken, .seat = raider, .serial = team});
    }
}

} // namespace

Vec3 flagPlace(const World& world, const Arena& arena, Team team)
{
    const Side& side = world.round.sides[team];
    if (side.flagCarrier != NoSeat) {
        return world.karts[side.flagCarrier].position() - kUp * kRideHeight;
    }
    return side.flagIsHome() ? arena.bases[team] : side.flagDroppedAt.vector();
}

constinit const ModeRules kCaptureTheFlag{
    .key = "ctf",
    .title = "Capture the flag",
    .goal = "Bring their flag to yours %1 times",
    .hasTeams = true,
    .target = "rules.captures",
    .tick =
        [](const StepContext& context) {
            runFlag(context, FirstTeam);
            runFlag(context, SecondTeam);
        },
};

} // namespace kb
