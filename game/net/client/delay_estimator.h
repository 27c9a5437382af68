// The usual value and the spread of a noisy timing. It ignores lone spikes, and follows a lasting
// step within a second.
#pragma once

#include "sim/tick.h"

#include <vector>

namespace kb {

// All values are in ticks.
class DelayEstimator {
public:
    void add(double value, Time now);

    bool isReady() const { return m_window.size() >= kLeastSamples; }
    double median() const { return m_median; }

    // The range of the middle half. For even jitter of plus or minus J, this is J.
    double spread() const { return m_spread; }

private:
    static constexpr size_t kLeastSamples = 5;

    struct Timed {
        double value;
        Time at;
    };

    bool hasStepped(Time now) const;
    void summarise();

    std::vector<double> m_window;
    std::vector<Timed> m_recent;
    double m_median = 0;
    double m_spread = 0;
};

} // namespace kb
