#include "app/hud/standings.h"

#include "sim/modes/modes.h"
#include "sim/rules.h"

namespace kb {
namespace {

constexpr int kShortBoardLines = 10;

} // namespace

std::array<Placing, kMaxSeats> placingsOf(const World& world, Seat followed)
{
    std::vector<Seat> order = standings(world);
    const Scoreboard rows = buildScoreboard(world);
    const Team leading = leaderOf(world).team;
    const auto teamOf = [&](Seat seat) { return rows[seat].team; };
    std::ranges::stable_sort(
        order, {}, [&](Seat seat) { return std::pair(teamOf(seat) != leading, teamOf(seat)); });

    const auto count = int(order.size());
    const auto own = int(std::ranges::find(order, followed) - order.begin());
    const int share = kShortBoardLines / (rulesOf(world.round.mode).hasTeams ? 2 : 1);
    std::array<Placing, kMaxSeats> placings;
    int lines = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && teamOf(order[end]) == teamOf(order[first])) {
            ++end;
        }
        // Three lines go to the followed kart, unless the leaders' reach it anyway.
        const bool isFarDown = own >= first + share - 1 && own < end;
        const int above = std::min(own - 1, end - 3);
        for (int rank = first; rank < end; ++rank) {
            const bool listed = count <= kUsualMostKarts ||
                                rank - first < share - (isFarDown ? 3 : 0) ||
                                (isFarDown && rank >= above && rank < above + 3);
            const bool isTied =
                rank > first && rows[order[rank]].rank == rows[order[rank - 1]].rank;
            placings[order[rank]] = {rank,
                                     isTied ? placings[order[rank - 1]].place : rank - first + 1,
                                     listed ? lines++ : -1};
        }
    }
    return placings;
}

bool hasManyKarts(const World& world)
{
    return std::ssize(world.karts) -
               std::ranges::count(world.karts, KartState::Empty, &Kart::state) >
           kUsualMostKarts;
}

} // namespace kb
