#include "sim/scoreboard.h"

#include "sim/modes/modes.h"

#include <algorithm>
#include <tuple>

namespace kb {
namespace {

using SortKey = std::tuple<int32_t, int32_t, int32_t>; // lower is better

// Karts with no lives left rank only by when they were eliminated.
SortKey makeSortKey(const Kart& kart, const ModeRules& rules)
{
    if (!rules.mayRespawn(kart)) {
        return {-kart.score, 0, 0};
    }
    return {-kart.score, -kart.kills, kart.deaths + kart.deathHandicap};
}

// The team that still has a kart, if any.
Team findRemainingTeam(const World& world)
{
    const auto found =
        std::ranges::find_if(world.karts, [](const Kart& kart) { return kart.team != NoTeam; });
    return found == world.karts.end() ? NoTeam : found->team;
}

} // namespace

Scoreboard buildScoreboard(const World& world)
{
    Scoreboard rows;
    if (hasStoredResult(world.round)) {
        std::ranges::transform(world.karts, rows.begin(), &Kart::result);
        return rows;
    }
    std::array<SortKey, kMaxSeats> keyStorage;
    const ModeRules& rules = rulesOf(world.round.mode);
    size_t keyCount = 0;
    for (const Kart& kart : world.karts) {
        if (kart.state != KartState::Empty) {
            keyStorage[keyCount++] = makeSortKey(kart, rules);
        }
    }
    const std::span keys = std::span(keyStorage).first(keyCount);
    std::ranges::sort(keys);
    for (Seat slot{}; slot < world.endSeat(); ++slot) {
        if (const Kart& kart = world.karts[slot]; kart.state != KartState::Empty) {
            const auto firstTied = std::ranges::lower_bound(keys, makeSortKey(kart, rules));
            rows[slot] = {.rank = int32_t(firstTied - keys.begin()) + 1,
                          .team = kart.team,
                          .kills = kart.kills,
                          .deaths = kart.deaths,
                          .score = kart.score};
        }
    }
    return rows;
}

std::vector<Seat> standings(const World& world)
{
    const Scoreboard rows = buildScoreboard(world);
    std::vector<Seat> order;
    for (Seat slot{}; slot < world.endSeat(); ++slot) {
        if (rows[slot].rank > 0) {
            order.push_back(slot);
        }
    }
    std::ranges::stable_sort(order, {}, [&](Seat slot) { return rows[slot].rank; });
    return order;
}

Leader leaderOf(const World& world)
{
    const Round& round = world.round;
    if (hasStoredResult(round)) {
        return {round.winnerSlot, round.winnerTeam};
    }
    if (rulesOf(round.mode).hasTeams) {
        const auto& [first, second] = round.sides;
        return {.team = first.score == second.score ? NoTeam : Team(first.score < second.score)};
    }
    const Scoreboard rows = buildScoreboard(world);
    if (std::ranges::count(rows, 1, &ScoreboardRow::rank) != 1) {
        return {};
    }
    return {.seat = Seat(std::ranges::find(rows, 1, &ScoreboardRow::rank) - rows.begin())};
}

void storeResult(World& world, RoundEndReason reason)
{
    const Scoreboard rows = buildScoreboard(world);
    const Leader leader = leaderOf(world);
    for (Seat slot{}; slot < world.endSeat(); ++slot) {
        world.karts[slot].result = rows[slot];
    }
    world.round.endReason = reason;
    world.round.winnerSlot = leader.seat;
    world.round.winnerTeam =
        reason == RoundEndReason::Forfeit ? findRemainingTeam(world) : leader.team;
}

} // namespace kb
