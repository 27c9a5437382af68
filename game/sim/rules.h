// What all modes share: the phases of a round, its target and its end.
#pragma once

#include "sim/scoreboard.h"
#include "sim/step.h"

namespace kb {

inline bool weaponsAreLive(const Round& round)
{
    return round.phase == Phase::Fighting || round.phase == Phase::WarmUp;
}

// Keeps the teams, unless one of them is empty.
void beginCountdown(const StepContext& context);
// Call before a tick's commands.
void fixTargetIfDue(World& world);
void runRound(const StepContext& context);

void scoreElimination(const StepContext& context, Seat victim, Seat attacker);
bool mayRespawn(const World& world, const Kart& kart);

// What wins the round: the figure in its mode's goal.
int32_t targetOf(const World& world, const Tuning& tuning);

// Of the phase. A warm-up has no end of its own.
std::optional<int32_t> ticksLeft(const Round& round, const Tuning& tuning);

// The least that the results are shown for.
inline constexpr int32_t kLeastResultsTicks = 3 * kTickRate;

// No round is being fought, and the results of the last have been seen.
inline bool isBetweenRounds(const Round& round)
{
    return round.phase == Phase::Results ? round.phaseTicks >= kLeastResultsTicks
                                         : round.phase != Phase::Fighting;
}

} // namespace kb
