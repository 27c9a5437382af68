// A scenario file in parts, which the generator makes and the minimizer takes away. Both run the
// text that the parts give, so a file always reproduces its run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kb {

struct ScenarioDraft {
    struct Event {
        int32_t timeMs = 0;
        std::string keys; // all but `time`, as lines of TOML
    };

    std::string serialize() const;

    int32_t durationMs = 0;
    std::vector<std::string> settings; // lines of the [match] table, without `seconds`
    std::vector<Event> events;         // in the order of their times
};

// In seconds, as a TOML number.
std::string formatSeconds(int32_t milliseconds);

} // namespace kb
