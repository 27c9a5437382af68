// Reads a stretch of a trace and says whose fault its trouble is.
#pragma once

#include "trace/trace_log.h"

namespace kb {

struct Finding {
    enum class Fault : uint8_t { Desync, SlowServer, SlowMachine, BadLink };

    Fault fault;
    Seat seat; // NoSeat for the server
    std::string text;
};

// The worst first. Empty if all is well.
std::vector<Finding> diagnose(const TraceLog& log, TickRange range);

} // namespace kb
