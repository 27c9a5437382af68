// Asks a trace what the debugger and the export ask it.
#pragma once

#include "trace/csv.h"
#include "trace/diagnosis.h"

namespace kb {

inline void examine(const TraceLog& log)
{
    toCsv(log);
    if (const std::optional<TickRange> extent = log.extent()) {
        diagnose(log, *extent);
        for (const Seat seat : log.sources()) {
            log.summarise(seat, Series::RoundTrip, *extent);
            log.correctionBehind(seat, Series::PredictionError, log.samplesOf(seat).back().tick);
        }
    }
}

} // namespace kb
