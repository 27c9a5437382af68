// Simulated time. Tick numbers wrap, so they are compared only through their difference.
#pragma once

#include "arena/geometry.h"

#include <chrono>
#include <compare>

namespace kb {

inline constexpr int kTickRate = 60;
inline constexpr float kTickSeconds = 1.0F / kTickRate;

// A span of real time, or a point in it counted from wherever the caller's steady clock began.
using Time = std::chrono::duration<double>;
inline constexpr Time kTickTime{1.0 / kTickRate};

inline int32_t ticksIn(float seconds)
{
    return rounded(seconds * kTickRate);
}

inline float toMilliseconds(Time time)
{
    return float(time.count() * 1000);
}

inline Time fromMilliseconds(double milliseconds)
{
    return Time(milliseconds / 1000);
}

struct Tick {
    uint32_t count = 0;

    bool operator==(const Tick&) const = default;
    auto operator<=>(Tick other) const { return *this - other <=> 0; }
    int32_t operator-(Tick other) const { return int32_t(count - other.count); }
    Tick operator+(int32_t ticks) const { return {count + uint32_t(ticks)}; }
    Tick operator-(int32_t ticks) const { return {count - uint32_t(ticks)}; }
    Tick& operator++() { return *this = *this + 1; }
};

// A time between ticks.
struct Moment {
    Tick tick;
    double fraction = 0; // from 0 to 1

    double operator-(Moment other) const
    {
        return (tick - other.tick) + (fraction - other.fraction);
    }
    Moment operator-(double ticks) const { return *this + -ticks; }
    Moment operator+(double ticks) const
    {
        const double sum = fraction + ticks;
        const double whole = std::floor(sum);
        return {tick + int32_t(whole), sum - whole};
    }
};

} // namespace kb
