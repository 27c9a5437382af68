// Every player's measurements and corrections over time: what the graphs draw.
#pragma once

#include "net/client/tally.h"
#include "wire/messages.h"

#include <deque>
#include <ranges>

namespace kb {

struct TickRange {
    Tick first;
    Tick last;
};

class TraceLog {
public:
    // With no limit, everything is kept.
    explicit TraceLog(std::optional<int32_t> keptTicks) : m_keptTicks(keptTicks) {}

    // What a player and the server measured for the same tick becomes one sample.
    void add(const Measurements& measurements);

    // A seat keeps its last person's name after they leave, as their lines are still there.
    void noteRoster(const Roster& roster);

    const Roster& roster() const { return m_roster; }
    std::optional<TickRange> extent() const { return m_extent; }

    // The seats that have samples, and NoSeat for the server if it has.
    std::vector<Seat> sources() const;

    const std::deque<Sample>& samplesOf(Seat seat) const { return m_samples[seat + 1]; }
    auto samplesOf(Seat seat, TickRange range) const
    {
        return within(samplesOf(seat), range, &Sample::tick);
    }
    auto corrections(TickRange range) const
    {
        return within(m_corrections, range, &Correction::noticed);
    }

    struct Summary {
        float p50;
        float p95;
        float max;
    };
    std::optional<Summary> summarise(Seat seat, Series series, TickRange range) const;

    // The correction behind a spike at a tick: the largest one that a prediction of it could have
    // met.
    const Correction* correctionBehind(Seat seat, Series series, Tick tick) const;

private:
    template <class Value>
    static std::ranges::subrange<typename std::deque<Value>::const_iterator>
    within(const std::deque<Value>& values, TickRange range, Tick Value::* tick)
    {
        const auto first = std::ranges::lower_bound(values, range.first, std::less(), tick);
        return {first,
                std::ranges::upper_bound(first, values.end(), range.last, std::less(), tick)};
    }

    void add(const Sample& sample);
    void forgetOld();

    std::optional<int32_t> m_keptTicks;
    std::optional<TickRange> m_extent;
    Roster m_roster;
    std::array<std::deque<Sample>, kMaxSeats + 1> m_samples;
    std::deque<Correction> m_corrections;
};

} // namespace kb
