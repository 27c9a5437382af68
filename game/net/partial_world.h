// Stepping a world in which some karts are only sketches, and knowing how far to trust the result.
#pragma once

#include "sim/seat_set.h"
#include "sim/step.h"

namespace kb {

// Metres. The server updates a coarse state before it is further off, whatever its byte budget.
inline constexpr float kMaxCoarseError = 1;

// As `step`, but sketches only coast: they count in the rules, and neither touch nor are touched.
void stepKnown(World& world, std::span<const Input> inputs, std::span<const Command> commands,
               const Arena& arena, const Tuning& tuning, Events& events);

// A stretch between two of a client's snapshots, as the server told it and as it was simulated.
struct Retelling {
    const World& from;
    const World& to;
    const World& simulated;
    std::span<const Event> told;
    std::span<const Event> simulatedEvents;
    std::span<const Command> commands;
};

// The karts that nothing unknown can have reached, directly or through others. It goes by where
// the karts were and what befell them, never by whether the simulation came out right.
SeatSet shelteredKarts(const Retelling& retelling);

} // namespace kb
