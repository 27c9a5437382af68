// One tick of the game. Server, client, lab and replay all call this and nothing else.
#pragma once

#include "sim/broad_phase.h"
#include "sim/events.h"
#include "tuning/tuning.h"

#include <span>

namespace kb {

// Takes one input for each seat, and appends what happened to events.
void step(World& world, std::span<const Input> inputs, std::span<const Command> commands,
          const Arena& arena, const Tuning& tuning, Events& events);

// What the parts of a step share.
struct StepContext {
    World& world;
    const Arena& arena;
    const Tuning& tuning;
    Events& events;
    // Filled as the karts move. From the rescues on, it may also name one that has left a place.
    BroadPhase& karts;

    void report(Event event) const
    {
        event.tick = world.tick;
        events.push_back(event);
    }
};

} // namespace kb
