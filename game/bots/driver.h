// Whoever holds the controls: a person or a bot.
#pragma once

#include "sim/world.h"
#include "tuning/tuning.h"

namespace kb {

// What a driver has to go on. On a client, other karts stand where they are drawn.
struct Sight {
    const World& world;
    Seat seat;
    const Arena& arena;
    const Tuning& tuning;

    const Kart& own() const { return world.karts[seat]; }
};

class Driver {
public:
    virtual ~Driver() = default;

    // The controls for the next tick.
    virtual Input drive(const Sight& sight) = 0;
};

} // namespace kb
