// Turns real time into ticks for a server.
#pragma once

#include "sim/tick.h"

namespace kb {

class TickPacer {
public:
    explicit TickPacer(Time start) : m_due(start) {}

    Time nextDue() const { return m_due; }

    // Calls tick(due, lateness) for each tick that is due. After a freeze only a few are made up:
    // racing through the rest would play them without anybody's input.
    template <class RunTick>
    void runUntil(Time now, RunTick tick)
    {
        const Time lateness = now - m_due;
        m_due = std::max(m_due, now - kTickTime * kMostCatchUp);
        for (; m_due <= now; m_due += kTickTime) {
            tick(m_due, lateness);
        }
    }

private:
    static constexpr int kMostCatchUp = 6;

    Time m_due;
};

} // namespace kb
