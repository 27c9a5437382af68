#include "sim/membership.h"

#include "sim/modes/modes.h"
#include "sim/projectiles.h"
#include "sim/rules.h"
#include "sim/spawning.h"

#include <algorithm>

namespace kb {
namespace {

// The attacker to credit, or NoSeat, if a driving kart could avoid an elimination by leaving.
std::optional<Seat> findThreat(const StepContext& context, Seat slot)
{
    const Kart& kart = context.world.karts[slot];
    if (kart.state != KartState::Driving) {
        return std::nullopt;
    }
    if (kart.blameTicks > 0) {
        return kart.blamed;
    }
    if (const Projectile* missile = findMissileTargeting(context.world, slot)) {
        return missile->owner;
    }
    const bool isDamaged = kart.health < rounded(context.tuning["rules.health"]);
    return isDamaged || isOverTheVoid(kart.position(), context.arena) ? std::optional(NoSeat)
                                                                      : std::nullopt;
}

// The delay is the wait that an elimination would cost the kart, or is costing it.
void recordRespawnDelay(const StepContext& context, const Kart& kart)
{
    const int32_t respawnTicks = ticksIn(context.tuning["rules.respawn_time"]);
    int32_t delay = kart.state == KartState::Waiting ? kart.stateTicks : 0;
    if (kart.state == KartState::Burning) {
        delay = kart.stateTicks + respawnTicks;
    } else if (kart.state == KartState::Driving) {
        delay = ticksIn(context.tuning["rules.burn_time"]) + respawnTicks;
    }
    // A client's copy of a coarse-state kart waits for longer than any real one.
    delay = std::min(delay, ticksIn(context.tuning["rules.burn_time"]) + respawnTicks);
    context.world.round.rejoinTicks = std::max(context.world.round.rejoinTicks, delay);
}

void recordDeaths(Round& round, const Kart& kart)
{
    round.leaverDeaths = std::max(round.leaverDeaths, kart.deaths + kart.deathHandicap);
}

// Without an opponent there is nothing to gain by leaving.
bool isContestedFight(const Round& round)
{
    return round.phase == Phase::Fighting && round.wasContested != 0;
}

} // namespace

void join(const StepContext& context, Seat slot, Team requestedTeam)
{
    Round& round = context.world.round;
    if (const Kart& replaced = context.world.karts[slot]; isContestedFight(round)) {
        recordDeaths(round, replaced);
        if (replaced.state != KartState::Driving || findThreat(context, slot)) {
            recordRespawnDelay(context, replaced);
        }
    }
    // Karts that are present when a phase begins need no time to look over the arena.
    const bool isImmediate = round.phaseTicks == 0 || round.phase == Phase::Countdown;
    const int32_t joinTicks = isImmediate ? 0 : ticksIn(context.tuning["rules.join_time"]);
    clearSeat(context.world, slot);
    enterRound(context, slot, requestedTeam, std::max(joinTicks, round.rejoinTicks));
}

void leave(const StepContext& context, Seat slot)
{
    World& world = context.world;
    if (isContestedFight(world.round)) {
        if (const std::optional<Seat> attacker = findThreat(context, slot)) {
            scoreElimination(context, slot, *attacker);
        }
        recordDeaths(world.round, world.karts[slot]);
        recordRespawnDelay(context, world.karts[slot]);
    }
    clearSeat(world, slot);
}

void enterRound(const StepContext& context, Seat slot, Team requestedTeam, int32_t waitTicks)
{
    World& world = context.world;
    const ModeRules& rules = rulesOf(world.round.mode);
    Kart& kart = world.karts[slot];
    if (rules.hasTeams) {
        const bool isSecondSmaller =
            countKartsInTeam(world, SecondTeam) < countKartsInTeam(world, FirstTeam);
        kart.team = requestedTeam == NoTeam ? Team(isSecondSmaller) : requestedTeam;
    }
    kart.deathHandicap = world.round.leaverDeaths;
    rules.enter(world, kart, context.tuning);
    sendToWait(kart, 0);
    kart.stateTicks = waitTicks;
    kart.state = rules.mayRespawn(kart) ? kart.state : KartState::Out;
}

int countKartsInTeam(const World& world, Team team)
{
    return int(std::ranges::count(world.karts, team, &Kart::team));
}

} // namespace kb
