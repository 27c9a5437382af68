// Every field of the simulation's values, listed once with its name and range. The hash, the
// comparison, the wire and recordings all walk these lists.
//
// visitFields(visit, a, b...) calls visit(field, a.x, b.x...) for each field x in turn.
#pragma once

#include "sim/events.h"

#include <concepts>
#include <limits>
#include <string_view>

namespace kb {

struct Field {
    enum Change : uint8_t { Irregular, CountsDown, CountsUp };

    std::string_view name;
    int32_t min = 0;
    int32_t max = 0;
    Change change = Irregular;
    double scale = 1; // of one step, in the unit
    std::string_view unit;
};

template <class Value, class Plain>
concept Is = std::same_as<std::remove_const_t<Value>, Plain>;

namespace field {

inline constexpr int32_t kMaxPosition = 4096 * 1024;
inline constexpr int32_t kMaxSpeed = 128 * 1024;
inline constexpr int32_t kMaxCount = 1 << 24;

constexpr Field ranged(std::string_view name, int32_t min, int32_t max)
{
    return {name, min, max, Field::Irregular, 1, {}};
}

template <class Last>
constexpr Field upTo(std::string_view name, Last last)
{
    return ranged(name, 0, int32_t(last));
}

constexpr Field fixed(std::string_view name, int32_t limit, std::string_view unit)
{
    return {name, -limit, limit, Field::Irregular, 1 / kFixedScale, unit};
}

constexpr Field timer(std::string_view name, Field::Change change = Field::CountsDown)
{
    return {name, 0, kMaxCount, change, 1, {}};
}

constexpr Field seat(std::string_view name, int32_t min = NoSeat)
{
    return ranged(name, min, kMaxSeats - 1);
}

template <class... Points>
void visitPosition(auto&& visit, Points&... point)
{
    visit(fixed("position.x", kMaxPosition, "m"), point.x...);
    visit(fixed("position.y", kMaxPosition, "m"), point.y...);
    visit(fixed("position.z", kMaxPosition, "m"), point.z...);
}

} // namespace field

template <Is<Input>... Inputs>
void visitFields(auto&& visit, Inputs&... input)
{
    using namespace field;
    visit(ranged("input.steer", -Input::kFullSteer, Input::kFullSteer), input.steer...);
    visit(ranged("input.throttle", -Input::kFullThrottle, Input::kFullThrottle), input.throttle...);
    visit(upTo("input.handbrake", 1), input.handbrake...);
    visit(upTo("input.fire", 1), input.fire...);
    visit(upTo("input.firePresses", Input::kPressWrap - 1), input.firePresses...);
    visit(upTo("input.itemPresses", Input::kPressWrap - 1), input.itemPresses...);
    visit(upTo("input.resetPresses", Input::kPressWrap - 1), input.resetPresses...);
}

// Rates come before what they move, so that the first field to differ is nearest to the cause.
template <Is<Motion>... Motions>
void visitFields(auto&& visit, Motions&... motion)
{
    using namespace field;
    visit(fixed("steering", 1024, ""), motion.steering...);
    visit(fixed("velocity.x", kMaxSpeed, "m/s"), motion.velocity.x...);
    visit(fixed("velocity.y", kMaxSpeed, "m/s"), motion.velocity.y...);
    visit(fixed("velocity.z", kMaxSpeed, "m/s"), motion.velocity.z...);
    visit(fixed("spin", 32 * 1024, "rad/s"), motion.spin...);
    visitPosition(visit, motion.position...);
    visit(Field{"heading", 0, kFullTurn - 1, Field::Irregular, 360.0 / kFullTurn, "deg"},
          motion.heading...);
}

template <Is<ScoreboardRow>... Rows>
void visitFields(auto&& visit, Rows&... row)
{
    using namespace field;
    visit(upTo("result.rank", kMaxSeats), row.rank...);
    visit(ranged("result.team", NoTeam, SecondTeam), row.team...);
    visit(upTo("result.kills", kMaxCount), row.kills...);
    visit(upTo("result.deaths", kMaxCount), row.deaths...);
    visit(ranged("result.score", -kMaxCount, kMaxCount), row.score...);
    visit(upTo("result.isVacated", 1), row.isVacated...);
}

// All of a kart but its input and motion.
template <Is<Kart>... Karts>
void visitStatus(auto&& visit, Karts&... kart)
{
    using namespace field;
    visit(upTo("state", KartState::Out), kart.state...);
    visit(timer("stateTicks"), kart.stateTicks...);
    visit(upTo("life", kLifeWrap - 1), kart.life...);
    visit(ranged("spawnPoint", -1, kMaxSpawnPoints - 1), kart.spawnPoint...);
    visit(upTo("health", 1000), kart.health...);
    visit(timer("protectionTicks"), kart.protectionTicks...);
    visit(upTo("stuckTicks", kMaxCount), kart.stuckTicks...);
    visit(timer("blasterTicks"), kart.blasterTicks...);
    visit(timer("itemTicks"), kart.itemTicks...);
    visit(upTo("firePressesUsed", Input::kPressWrap - 1), kart.firePressesUsed...);
    visit(upTo("itemPressesUsed", Input::kPressWrap - 1), kart.itemPressesUsed...);
    visit(upTo("shots", kSerialWrap - 1), kart.shots...);
    visit(upTo("item", Item::Boost), kart.item...);
    visit(upTo("ammo", 99), kart.ammo...);
    visit(timer("waveTicks"), kart.waveTicks...);
    visit(timer("boostTicks"), kart.boostTicks...);
    visit(upTo("driftTicks", kMaxCount), kart.driftTicks...);
    visit(seat("touchedBy"), kart.touchedBy...);
    visit(timer("touchTicks"), kart.touchTicks...);
    visit(seat("hurtBy"), kart.hurtBy...);
    visit(upTo("hurtWith", Weapon::Fall), kart.hurtWith...);
    visit(timer("hurtTicks"), kart.hurtTicks...);
    visit(fixed("push.x", kMaxSpeed, "m/s"), kart.push.x...);
    visit(fixed("push.y", kMaxSpeed, "m/s"), kart.push.y...);
    visit(fixed("push.z", kMaxSpeed, "m/s"), kart.push.z...);
    visit(timer("pushTicks"), kart.pushTicks...);
    visit(seat("blamed"), kart.blamed...);
    visit(timer("blameTicks"), kart.blameTicks...);
    visit(ranged("team", NoTeam, SecondTeam), kart.team...);
    visit(upTo("kills", kMaxCount), kart.kills...);
    visit(upTo("deaths", kMaxCount), kart.deaths...);
    visit(ranged("score", -kMaxCount, kMaxCount), kart.score...);
    visit(upTo("deathHandicap", kMaxCount), kart.deathHandicap...);
    visitFields(visit, kart.result...);
    visit(upTo("resetPressesUsed", Input::kPressWrap - 1), kart.resetPressesUsed...);
    visit(timer("resetRequestTicks"), kart.resetRequestTicks...);
    visit(upTo("resetWaitTicks", kMaxCount), kart.resetWaitTicks...);
    visit(timer("driftWindowTicks"), kart.driftWindowTicks...);
}

template <Is<Kart>... Karts>
void visitFields(auto&& visit, Karts&... kart)
{
    visitFields(visit, kart.input...);
    visitFields(visit, kart.motion...);
    visitStatus(visit, kart...);
    visit(field::upTo("isSketch", 1), kart.isSketch...);
}

template <Is<Projectile>... Projectiles>
void visitFields(auto&& visit, Projectiles&... projectile)
{
    using namespace field;
    visit(seat("owner", 0), projectile.owner...);
    visit(upTo("serial", kSerialWrap - 1), projectile.serial...);
    visit(upTo("weapon", Weapon::Mine), projectile.weapon...);
    visitPosition(visit, projectile.position...);
    visit(fixed("stride.x", 4096, "m"), projectile.stride.x...);
    visit(fixed("stride.y", 4096, "m"), projectile.stride.y...);
    visit(fixed("stride.z", 4096, "m"), projectile.stride.z...);
    visit(upTo("reach", 4095 * Projectile::kReachPerTick), projectile.reach...);
    visit(upTo("age", 4095), projectile.age...);
    visit(seat("target"), projectile.target...);
}

template <Is<PadState>... Pads>
void visitFields(auto&& visit, Pads&... pad)
{
    visit(field::timer("emptyTicks"), pad.emptyTicks...);
}

template <Is<Round>... Rounds>
void visitFields(auto&& visit, Rounds&... round)
{
    using namespace field;
    using Limits = std::numeric_limits<int32_t>;
    visit(upTo("number", kMaxCount), round.number...);
    visit(upTo("phase", Phase::Countdown), round.phase...);
    visit(timer("phaseTicks", Field::CountsUp), round.phaseTicks...);
    visit(ranged("random", Limits::min(), Limits::max()), round.random...);
    visit(upTo("mode", Mode::CaptureTheFlag), round.mode...);
    visit(upTo("items", 1), round.items...);
    constexpr std::array<std::array<std::string_view, 6>, 2> kNames{
        {{"score0", "flag0.carrier", "flag0.returnTicks", "flag0.x", "flag0.y", "flag0.z"},
         {"score1", "flag1.carrier", "flag1.returnTicks", "flag1.x", "flag1.y", "flag1.z"}}};
    for (const Team team : {FirstTeam, SecondTeam}) {
        const auto& names = kNames[team];
        visit(upTo(names[0], kMaxCount), round.sides[team].score...);
        visit(seat(names[1]), round.sides[team].flagCarrier...);
        visit(timer(names[2]), round.sides[team].flagReturnTicks...);
        visit(fixed(names[3], kMaxPosition, "m"), round.sides[team].flagDroppedAt.x...);
        visit(fixed(names[4], kMaxPosition, "m"), round.sides[team].flagDroppedAt.y...);
        visit(fixed(names[5], kMaxPosition, "m"), round.sides[team].flagDroppedAt.z...);
    }
    visit(upTo("targetMultiplier", kMaxSeats), round.targetMultiplier...);
    visit(upTo("wasContested", 1), round.wasContested...);
    visit(upTo("leaverDeaths", kMaxCount), round.leaverDeaths...);
    visit(timer("rejoinTicks"), round.rejoinTicks...);
    visit(upTo("endReason", RoundEndReason::Forfeit), round.endReason...);
    visit(seat("winnerSlot"), round.winnerSlot...);
    visit(ranged("winnerTeam", NoTeam, SecondTeam), round.winnerTeam...);
}

// False if a field names a seat that the world does not have.
inline bool seatsAreSound(const World& world)
{
    const auto isSeat = [&](Seat seat) { return seat < world.endSeat(); };
    return std::ranges::all_of(world.projectiles, isSeat, &Projectile::owner) &&
           std::ranges::all_of(world.projectiles, isSeat, &Projectile::target) &&
           std::ranges::all_of(world.karts, isSeat, &Kart::blamed) &&
           std::ranges::all_of(world.round.sides, isSeat, &Side::flagCarrier) &&
           isSeat(world.round.winnerSlot);
}

template <Is<Command>... Commands>
void visitFields(auto&& visit, Commands&... command)
{
    using namespace field;
    visit(upTo("kind", Command::Kind::SetItems), command.kind...);
    visit(seat("seat", 0), command.seat...);
    visit(seat("target"), command.target...);
    visit(upTo("serial", kSerialWrap - 1), command.serial...);
    visitPosition(visit, command.seenAt...);
}

// All but the tick, which each format keeps in its own way.
template <Is<Event>... EventValues>
void visitFields(auto&& visit, EventValues&... event)
{
    using namespace field;
    visit(upTo("kind", Event::Kind::FlagCaptured), event.kind...);
    visit(seat("seat"), event.seat...);
    visit(seat("other"), event.other...);
    visit(upTo("serial", kMaxCount), event.serial...);
    visit(upTo("weapon", Weapon::Fall), event.weapon...);
    visit(upTo("amount", 1000), event.amount...);
    visitPosition(visit, event.position...);
}

} // namespace kb
