// Ranks and the winner: computed from the karts during a round, and stored when it ends.
#pragma once

#include "sim/world.h"

namespace kb {

// Indexed by slot.
using Scoreboard = std::array<ScoreboardRow, kMaxSeats>;

// False on the results screen only in a recording that predates the stored result.
inline bool hasStoredResult(const Round& round)
{
    return round.endReason != RoundEndReason::None;
}

// The stored result if there is one. It also has the rows of karts that have left since.
Scoreboard buildScoreboard(const World& world);

// The slots that have a row, best first.
std::vector<Seat> standings(const World& world);

// Neither, in a draw.
struct Leader {
    Seat seat = NoSeat;
    Team team = NoTeam;
};

// Constant during Phase::Results.
Leader leaderOf(const World& world);

void storeResult(World& world, RoundEndReason reason);

} // namespace kb
