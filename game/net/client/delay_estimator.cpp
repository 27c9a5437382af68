#include "net/client/delay_estimator.h"

#include <array>

namespace kb {
namespace {

constexpr size_t kWindowSamples = 64;
constexpr Time kRecentSpan{0.5};
constexpr Time kSparseSpan{2};
constexpr double kOutlier = 24;  // ticks from the median
constexpr double kLeastStep = 4; // ticks

} // namespace

void DelayEstimator::add(double value, Time now)
{
    // A stalled lockstep peer has few samples, so the last few are kept whatever their age.
    while (m_recent.size() >= kLeastSamples && now - m_recent.front().at > kRecentSpan) {
        m_recent.erase(m_recent.begin());
    }
    m_recent.push_back({value, now});
    if (hasStepped(now)) {
        m_window.clear();
        for (const Timed& each : m_recent) {
            m_window.push_back(each.value);
        }
    } else if (!isReady() || std::abs(value - m_median) < std::max(kOutlier, 3 * m_spread)) {
        m_window.push_back(value);
    }
    if (m_window.size() > kWindowSamples) {
        m_window.erase(m_window.begin(), m_window.end() - kWindowSamples);
    }
    summarise();
}

// The burst after a stall is far off too, but it comes all at once and does not agree with itself.
bool DelayEstimator::hasStepped(Time now) const
{
    if (!isReady() || m_recent.size() < kLeastSamples ||
        now - m_recent.front().at < kRecentSpan * 0.7) {
        return false;
    }
    const auto [least, most] = std::ranges::minmax(m_recent, {}, &Timed::value);
    const double gap = std::max(least.value - m_median, m_median - most.value);
    const bool isSparse = now - m_recent.front().at > kSparseSpan;
    return gap > std::max({kLeastStep, 2 * m_spread, isSparse ? 0 : most.value - least.value});
}

void DelayEstimator::summarise()
{
    std::array<double, kWindowSamples> sorted{};
    const size_t count = m_window.size();
    std::sort(sorted.begin(), std::ranges::copy(m_window, sorted.begin()).out);
    m_median = sorted[count / 2];
    m_spread = sorted[count * 3 / 4] - sorted[count / 4];
}

} // namespace kb
