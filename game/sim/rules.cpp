#include "sim/rules.h"

#include "sim/membership.h"
#include "sim/modes/modes.h"
#include "sim/spawning.h"

#include <algorithm>

namespace kb {
namespace {

// Of a round with no countdown, whose karts are still joining.
constexpr int32_t kOpeningTicks = 5 * kTickRate;

void setPhase(Round& round, Phase phase)
{
    round.phase = phase;
    round.phaseTicks = 0;
}

void endRound(const StepContext& context, RoundEndReason reason)
{
    World& world = context.world;
    context.report({.kind = Event::Kind::RoundOver,
                    .serial = world.round.number,
                    .amount = int32_t(reason == RoundEndReason::Score)});
    storeResult(world, reason);
    ++world.round.number;
    setPhase(world.round, Phase::Results);
    world.projectiles.clear();
    for (Side& side : world.round.sides) {
        side = {.score = side.score};
    }
}

int32_t computeTargetMultiplier(const World& world)
{
    if (!rulesOf(world.round.mode).targetGrowsInACrowd) {
        return 1;
    }
    const int karts = countKartsInTeam(world, FirstTeam) + countKartsInTeam(world, SecondTeam);
    return std::max((karts + kUsualMostKarts - 1) / kUsualMostKarts, 1);
}

bool hasOpposingKarts(const World& world)
{
    const Kart* first = nullptr;
    for (const Kart& kart : world.karts) {
        if (kart.state == KartState::Empty) {
            continue;
        }
        if (first && !first->isAllyOf(kart)) {
            return true;
        }
        first = &kart;
    }
    return false;
}

RoundEndReason findEndReason(const StepContext& context)
{
    const World& world = context.world;
    if (rulesOf(world.round.mode).isDecided(world, targetOf(world, context.tuning))) {
        return RoundEndReason::Score;
    }
    if (world.round.wasContested != 0 && !hasOpposingKarts(world)) {
        return RoundEndReason::Forfeit;
    }
    return ticksLeft(world.round, context.tuning) == 0 ? RoundEndReason::Time
                                                       : RoundEndReason::None;
}

} // namespace

void beginCountdown(const StepContext& context)
{
    World& world = context.world;
    world.round = {.number = world.round.number,
                   .phase = Phase::Countdown,
                   .random = world.round.random,
                   .mode = world.round.mode,
                   .items = world.round.items};
    world.projectiles.clear();
    std::ranges::fill(world.pads, PadState{});

    std::array<Kart, kMaxSeats> before;
    std::ranges::copy(world.karts, before.begin());
    const bool keepsTeams =
        hasOpposingKarts(world) ||
        countKartsInTeam(world, FirstTeam) + countKartsInTeam(world, SecondTeam) < 2;
    for (Seat seat{}; seat < world.endSeat(); ++seat) {
        clearSeat(world, seat);
    }
    for (Seat seat{}; seat < world.endSeat(); ++seat) {
        if (const Kart& old = before[seat]; old.state != KartState::Empty) {
            enterRound(context, seat, keepsTeams ? old.team : NoTeam, 0);
            world.karts[seat].input = old.input;
        }
    }
}

void fixTargetIfDue(World& world)
{
    Round& round = world.round;
    if (round.phase == Phase::Fighting && round.targetMultiplier == 0 &&
        (round.phaseTicks >= kOpeningTicks || round.sides[FirstTeam].score > 0 ||
         round.sides[SecondTeam].score > 0)) {
        round.targetMultiplier = computeTargetMultiplier(world);
    }
}

void scoreElimination(const StepContext& context, Seat victim, Seat attacker)
{
    World& world = context.world;
    if (world.round.phase == Phase::Results) {
        return;
    }
    ++world.karts[victim].deaths;
    if (attacker != NoSeat) {
        ++world.karts[attacker].kills;
    }
    if (world.round.phase == Phase::Fighting) {
        rulesOf(world.round.mode).noteWreck(world, victim);
    }
}

bool mayRespawn(const World& world, const Kart& kart)
{
    return rulesOf(world.round.mode).mayRespawn(kart);
}

int32_t targetOf(const World& world, const Tuning& tuning)
{
    const Round& round = world.round;
    return rounded(tuning[rulesOf(round.mode).target]) *
           (round.targetMultiplier > 0 ? round.targetMultiplier : computeTargetMultiplier(world));
}

std::optional<int32_t> ticksLeft(const Round& round, const Tuning& tuning)
{
    if (round.phase == Phase::WarmUp) {
        return std::nullopt;
    }
    const float seconds = round.phase == Phase::Fighting  ? tuning["rules.round_time"]
                          : round.phase == Phase::Results ? tuning["rules.results_time"]
                                                          : tuning["rules.countdown_time"];
    return std::max(ticksIn(seconds) - round.phaseTicks, 0);
}

void runRound(const StepContext& context)
{
    constexpr int32_t kLongestCount = 24 * 3600 * kTickRate; // a warm-up may go on for days
    Round& round = context.world.round;
    round.phaseTicks = std::min(round.phaseTicks + 1, kLongestCount);
    if (round.wasContested == 0 &&
        (round.phase == Phase::Countdown || round.phase == Phase::Fighting)) {
        round.wasContested = int32_t(hasOpposingKarts(context.world));
    }
    const bool timeIsUp = ticksLeft(round, context.tuning) == 0;
    if (round.phase == Phase::Fighting) {
        rulesOf(round.mode).tick(context);
        if (const RoundEndReason reason = findEndReason(context); reason != RoundEndReason::None) {
            endRound(context, reason);
        }
    } else if (timeIsUp && round.phase == Phase::Results) {
        beginCountdown(context);
    } else if (timeIsUp) {
        round.targetMultiplier = computeTargetMultiplier(context.world);
        setPhase(round, Phase::Fighting);
    }
}

} // namespace kb
