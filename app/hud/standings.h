// Where each seat stands on the scoreboards.
#pragma once

#include "sim/world.h"

namespace kb {

struct Placing {
    int rank = -1; // the index of its row; -1 without one
    int place = 0; // from 1, within its team if it has one; shared in a tie
    int line = -1; // on the short board that is shown while driving; -1 if it is left off
};

// By seat. Teams come one after the other, the leading one first. In a crowd the short board has
// the leaders, of each team if there are teams, and the followed kart between its neighbours.
std::array<Placing, kMaxSeats> placingsOf(const World& world, Seat followed);

bool hasManyKarts(const World& world);

} // namespace kb
