// One player's inputs, each waiting for its tick.
#pragma once

#include "net/tick_ring.h"
#include "wire/messages.h"

namespace kb {

// What stands in for an input that has not come: the last one for a while, then hands off.
inline Input standInFor(const Input& held, int32_t missingTicks)
{
    constexpr int32_t kRepeatTicks = kTickRate / 4;
    return missingTicks <= kRepeatTicks ? held : held.released();
}

class InputQueue {
public:
    // Inputs belong to ticks, so sending more of them makes no kart faster.
    void receive(Tick first, std::span<const TickInput> inputs, int32_t repeated, Tick lastStepped);

    struct Taken {
        TickInput applied;
        bool missed = false;
    };
    Taken take(Tick tick);

    void letGo();

private:
    static constexpr int32_t kFurthestAhead = 64;

    TickRing<TickInput, kFurthestAhead> m_waiting;
    std::optional<Tick> m_newest;
    TickInput m_held;
    int32_t m_missingTicks = 0;
    bool m_underWay = false; // until the first input's tick, none is missed
};

} // namespace kb
