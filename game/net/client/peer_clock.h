// A peer's present. It runs a few percent slower while this peer is ahead of the others, and stands
// still where it would pass its limit.
#pragma once

#include "sim/tick.h"

namespace kb {

class PeerClock {
public:
    PeerClock(Tick start, Time now) : m_present{start}, m_limit(start), m_setAt(now) {}

    Moment at(Time now) const
    {
        const Moment free = m_present + std::max((now - m_setAt) / kTickTime, 0.0) * m_speed;
        const Moment last{m_limit, 1 - 1e-6};
        return free - last < 0 ? free : last;
    }

    Time getLastAdvanceTime() const { return m_setAt; }

    // For a tick past the limit, when it is worth looking again.
    Time timeOf(Tick tick) const
    {
        const double ticks = (Moment{tick} - m_present) / m_speed;
        return m_setAt + kTickTime * (tick > m_limit ? std::max(ticks, 1.0) : ticks);
    }

    // The limit is the last tick that the present may be in. Gives the time lost by standing still.
    Time advance(Time now, Tick limit)
    {
        const Moment before = std::exchange(m_present, at(now));
        const Time passed = now - std::exchange(m_setAt, now);
        const Time lost = passed - kTickTime * ((m_present - before) / m_speed);
        m_limit = std::max(m_limit, limit);
        m_speed = 1 - std::clamp(m_advantage / kSettlingTicks, -kMostStretch, kMostStretch);
        return lost > Time(1e-6) ? lost : Time{}; // not for rounding
    }

    // By how many ticks its inputs were ahead of the others' at the relay.
    void noteAdvantage(double ticks) { m_advantage += (ticks - m_advantage) * kWeightOfNews; }

private:
    static constexpr double kMostStretch = 0.06;
    static constexpr double kSettlingTicks = 60;
    static constexpr double kWeightOfNews = 0.05;

    Moment m_present;
    Tick m_limit;
    Time m_setAt;
    double m_speed = 1;
    double m_advantage = 0;
};

} // namespace kb
