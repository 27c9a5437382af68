// A driver's raw controls for one tick.
#pragma once

#include <algorithm>
#include <cstdint>

namespace kb {

struct Input {
    static constexpr int32_t kFullSteer = 63;
    static constexpr int32_t kFullThrottle = 15;
    static constexpr int32_t kPressWrap = 8;

    int32_t steer = 0;    // positive is right
    int32_t throttle = 0; // negative brakes, then reverses
    bool handbrake = false;
    bool fire = false;

    // Presses are counted, not flagged, so that a stall loses no tap.
    int32_t firePresses = 0;
    int32_t itemPresses = 0;
    int32_t resetPresses = 0;

    bool operator==(const Input&) const = default;

    // Hands off. The counters stay, or letting go would read as presses.
    Input released() const
    {
        return {
            .firePresses = firePresses, .itemPresses = itemPresses, .resetPresses = resetPresses};
    }
};

// Uses up one press if any is waiting. Hammering a key stores no long burst.
inline bool takePress(int32_t presses, int32_t& used)
{
    constexpr int32_t kMostWaiting = 3;
    const int32_t waiting = (presses - used + Input::kPressWrap) % Input::kPressWrap;
    if (waiting == 0) {
        return false;
    }
    const int32_t left = std::min(waiting, kMostWaiting) - 1;
    used = (presses - left + Input::kPressWrap) % Input::kPressWrap;
    return true;
}

inline void countPress(int32_t& presses)
{
    presses = (presses + 1) % Input::kPressWrap;
}

} // namespace kb
