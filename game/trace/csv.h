// A trace as CSV: a row for each player and snapshot. It is the same in every locale.
#pragma once

#include "trace/trace_log.h"

namespace kb {

std::string toCsv(const TraceLog& log);

} // namespace kb
