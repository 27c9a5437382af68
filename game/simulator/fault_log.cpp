#include "simulator/fault_log.h"

namespace kb {

void FaultLog::recordLink(const LinkProfile& link)
{
    // A loss delays a WebSocket message by 1.5 round trips, and each direction can have one.
    const float lossFactor = link.lossPercent > 0 ? 4 : 1;
    Time roundTrip = fromMilliseconds(link.roundTripMs * lossFactor + 2 * link.jitterMs);
    for (const LinkTrace* trace : {link.up.get(), link.down.get()}) {
        int32_t longestGapMs = 0;
        for (size_t index = 1; trace && index < trace->size(); ++index) {
            longestGapMs = std::max(longestGapMs, (*trace)[index] - (*trace)[index - 1]);
        }
        roundTrip += fromMilliseconds(longestGapMs);
    }
    m_maxRoundTrip = std::max(m_maxRoundTrip, roundTrip);
}

Time FaultLog::getLongestInterruption() const
{
    // A pause before the retry, and a round trip each to open the socket and for the Hello.
    const Time reconnectionTime = Time(0.5) + 2 * m_maxRoundTrip;
    Time longest{};
    Time mergedStart{};
    Time mergedEnd = Time::min();
    for (const auto& [start, end] : m_intervals) {
        mergedStart = start > mergedEnd ? start : mergedStart;
        mergedEnd = std::max(mergedEnd, end + reconnectionTime);
        longest = std::max(longest, mergedEnd - mergedStart);
    }
    return longest;
}

} // namespace kb
