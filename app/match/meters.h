// What the app costs, for its report: its frames, the time that it took to start, and its memory.
#pragma once

#include "trace/report.h"

namespace kb {

// Used on the GUI thread, whose processor time it reads.
class FrameMeter {
public:
    void note(Time took);
    Report report() const;

private:
    Spread m_times;
    Time m_total{};
    Time m_workAtFirst{};
    Time m_workAtLast{};
};

// Since the system made the process, so with the loading of its libraries. Up to 10 ms too long.
Time processAge();

// The most that has been resident at once, shared libraries included.
double peakMemoryMb();

} // namespace kb
