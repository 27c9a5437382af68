// The present sizes of a room's or a client's queues, by name, for the fault simulator to bound.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace kb {

using QueueSizes = std::vector<std::pair<std::string_view, size_t>>;

} // namespace kb
