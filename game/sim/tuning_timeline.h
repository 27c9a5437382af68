// Which tuning holds on which tick, so that a replayed tick uses the values that it had.
#pragma once

#include "sim/tick.h"
#include "tuning/tuning.h"

#include <deque>

namespace kb {

struct TuningChange {
    uint32_t number = 0;
    Tick from; // the first tick that is stepped with it
    Tuning tuning;
    bool operator==(const TuningChange&) const = default;
};

class TuningTimeline {
public:
    explicit TuningTimeline(const TuningChange& first = {}) : m_changes{first} {}

    // Changes come in order. One on the same tick as the last replaces it.
    void add(const TuningChange& change)
    {
        while (!m_changes.empty() && m_changes.back().from >= change.from) {
            m_changes.pop_back();
        }
        m_changes.push_back(change);
    }

    const TuningChange& changeAt(Tick tick) const
    {
        const auto later = std::ranges::upper_bound(m_changes.begin() + 1, m_changes.end(), tick,
                                                    std::less(), &TuningChange::from);
        return *(later - 1);
    }
    const Tuning& at(Tick tick) const { return changeAt(tick).tuning; }
    const TuningChange& newest() const { return m_changes.back(); }
    const std::deque<TuningChange>& changes() const { return m_changes; }

    void forgetBefore(Tick tick)
    {
        while (m_changes.size() > 1 && m_changes[1].from <= tick) {
            m_changes.pop_front();
        }
    }

private:
    std::deque<TuningChange> m_changes;
};

} // namespace kb
