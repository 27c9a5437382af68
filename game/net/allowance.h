// A limit on a rate: a reserve that is spent, and that time refills.
#pragma once

#include "sim/tick.h"

namespace kb {

struct Rate {
    double perSecond;
    double reserve;
};

class Allowance {
public:
    explicit Allowance(Rate rate) : m_rate(rate) {}

    bool has(double amount, Time now) const { return owed(now) + amount <= m_rate.reserve; }
    bool isWhole(Time now) const { return owed(now) == 0; }

    // False, and nothing is spent, if too little is left.
    bool spend(double amount, Time now)
    {
        const bool allowed = has(amount, now);
        if (allowed) {
            m_wholeAt = std::max(m_wholeAt, now) + Time(amount / m_rate.perSecond);
        }
        return allowed;
    }

private:
    // A little less, or the sum of many equal amounts could come out a hair over the reserve.
    double owed(Time now) const
    {
        return m_wholeAt > now ? (m_wholeAt - now).count() * m_rate.perSecond * (1 - 1e-6) : 0;
    }

    Rate m_rate;
    Time m_wholeAt = Time::min();
};

} // namespace kb
