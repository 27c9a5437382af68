// The time that the programs pass to the game. Setting the wall clock does not move it.
#pragma once

#include "sim/tick.h"

namespace kb {

inline Time steadyNow()
{
    return std::chrono::steady_clock::now().time_since_epoch();
}

// For a timer: never early, and never negative.
inline std::chrono::milliseconds timerDelayUntil(Time due)
{
    return std::chrono::ceil<std::chrono::milliseconds>(std::max(due - steadyNow(), Time{}));
}

} // namespace kb
