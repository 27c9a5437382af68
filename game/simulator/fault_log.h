// The faults injected into one client, which decide what may go wrong for it.
#pragma once

#include "net/link/link_profile.h"
#include "sim/tick.h"

namespace kb {

class FaultLog {
public:
    // A time without communication. A broken connection is one of no duration.
    void recordInterruption(Time start, Time duration)
    {
        m_intervals.emplace_back(start, start + duration);
    }
    void recordLink(const LinkProfile& link);

    // Interruptions with less than a reconnection's time between them count as one, and that time
    // is included.
    Time getLongestInterruption() const;
    // The longest that the link itself can hold a WebSocket message and its answer up.
    Time getMaxRoundTrip() const { return m_maxRoundTrip; }

    bool hasBrokenConnection = false;

private:
    std::vector<std::pair<Time, Time>> m_intervals; // in the order of their starts
    Time m_maxRoundTrip{};
};

} // namespace kb
