#include "net/link/link_profile.h"

#include "tuning/input_error.h"

#include <algorithm>
#include <charconv>

namespace kb {
namespace {

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

// Takes the text up to a separator off the front.
std::string_view takeUntil(std::string_view& text, char separator)
{
    const size_t end = std::min(text.find(separator), text.size());
    const std::string_view part = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return trimmed(part);
}

template <class Number>
bool readNumber(std::string_view text, Number& value)
{
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end();
}

float amount(std::string_view key, std::string_view text, std::string_view unit, float most)
{
    if (text.ends_with(unit)) {
        text = trimmed(text.substr(0, text.size() - unit.size()));
    }
    float value = 0;
    if (!readNumber(text, value) || !(value >= 0 && value <= most)) {
        throw InputError("link: " + std::string(key) + " must be a number from 0 to " +
                         std::to_string(int(most)) + ", not '" + std::string(text) + "'");
    }
    return value;
}

} // namespace

LinkProfile parseLink(std::string_view text,
                      const std::function<std::string(const std::string&)>& readFile)
{
    LinkProfile profile;
    for (bool first = true; first || !text.empty(); first = false) {
        std::string_view rest = takeUntil(text, ',');
        const std::string_view key = takeUntil(rest, '=');
        const std::string value(trimmed(rest));
        const auto* named = std::ranges::find(kNamedLinks, key, &NamedLink::name);
        if (first && named != kNamedLinks.end() && value.empty()) {
            profile = named->profile();
        } else if (key == "rtt") {
            profile.roundTripMs = amount(key, value, "ms", kMostRoundTripMs);
        } else if (key == "jitter") {
            profile.jitterMs = amount(key, value, "ms", kMostJitterMs);
        } else if (key == "loss") {
            profile.lossPercent = amount(key, value, "%", kMostLossPercent);
        } else if (key == "up" || key == "down") {
            (key == "up" ? profile.up : profile.down) = parseTrace(readFile(value), value);
        } else {
            throw InputError("link: '" + std::string(key) +
                             "' is not understood; give lan, home, wifi, far, awful or "
                             "rtt=MS,jitter=MS,loss=PERCENT,up=FILE,down=FILE");
        }
    }
    return profile;
}

std::shared_ptr<const LinkTrace> parseTrace(std::string_view text, const std::string& fileName)
{
    LinkTrace trace;
    for (int line = 1; !text.empty(); ++line) {
        const std::string_view entry = takeUntil(text, '\n');
        int32_t moment = 0;
        if (entry.empty()) {
            continue;
        }
        if (!readNumber(entry, moment) || moment < (trace.empty() ? 0 : trace.back())) {
            throw InputError(
                fileName + ":" + std::to_string(line) +
                ": each line of a trace is a whole millisecond, no earlier than the last");
        }
        trace.push_back(moment);
    }
    if (trace.empty() || trace.back() == 0) {
        throw InputError(fileName + ": a trace needs a moment after 0");
    }
    return std::make_shared<const LinkTrace>(std::move(trace));
}

} // namespace kb
