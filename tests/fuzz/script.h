// An input as a list of steps. A mark parts them, and not a length, so that a mutation that inserts
// or erases bytes spoils one step at most.
#pragma once

#include "sim/tick.h"
#include "target.h"

#include <algorithm>

namespace kb {

inline constexpr std::string_view kStepMark = "\n@@\n";
inline constexpr double kPauseScale = 32;

// Read from the front. Past its end it gives zeroes.
struct Step {
    uint8_t byte()
    {
        const uint8_t first = rest.empty() ? 0 : rest.front();
        rest = rest.subspan(rest.empty() ? 0 : 1);
        return first;
    }
    uint32_t word()
    {
        uint32_t value = 0;
        for (unsigned shift = 0; shift < 32; shift += 8) {
            value |= uint32_t{byte()} << shift;
        }
        return value;
    }
    // Up to two seconds, and finer where it is short.
    Time pause()
    {
        const double root = byte();
        return fromMilliseconds(root * root / kPauseScale);
    }

    ByteView rest;
};

inline std::vector<Step> stepsOf(ByteView input, size_t most)
{
    std::vector<Step> steps;
    while (!input.empty() && steps.size() < most) {
        const size_t end = std::min(textOf(input).find(kStepMark), input.size());
        steps.push_back({input.first(end)});
        input = input.subspan(std::min(end + kStepMark.size(), input.size()));
    }
    return steps;
}

inline uint8_t pauseByte(Time pause)
{
    return uint8_t(std::sqrt(toMilliseconds(pause) * kPauseScale));
}

inline void appendWord(Bytes& script, uint32_t word)
{
    for (unsigned shift = 0; shift < 32; shift += 8) {
        script.push_back(uint8_t(word >> shift));
    }
}

inline void appendStep(Bytes& script, const Bytes& head, ByteView body = {})
{
    script.insert(script.end(), head.begin(), head.end());
    script.insert(script.end(), body.begin(), body.end());
    script.insert(script.end(), kStepMark.begin(), kStepMark.end());
}

} // namespace kb
