#include "simulator/scenario_draft.h"

#include <format>

namespace kb {

std::string formatSeconds(int32_t milliseconds)
{
    return std::format("{}", milliseconds / 1000.0);
}

std::string ScenarioDraft::serialize() const
{
    std::string text =
        std::format("format = 1\n\n[match]\nseconds = {}\n", formatSeconds(durationMs));
    for (const std::string& setting : settings) {
        text += setting + '\n';
    }
    for (const Event& event : events) {
        text +=
            std::format("\n[[event]]\ntime = {}\n{}\n", formatSeconds(event.timeMs), event.keys);
    }
    return text;
}

} // namespace kb
