// What a network link is like.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace kb {

// A Mahimahi trace: the milliseconds at which 1,500 bytes may cross. It repeats.
using LinkTrace = std::vector<int32_t>;

inline constexpr size_t kMaxTraceBytes = size_t{64} * 1024 * 1024;

struct LinkProfile {
    float roundTripMs = 0;
    float jitterMs = 0;    // plus or minus, each way
    float lossPercent = 0; // each way
    std::shared_ptr<const LinkTrace> up;
    std::shared_ptr<const LinkTrace> down;

    bool operator==(const LinkProfile&) const = default;
};

struct NamedLink {
    std::string_view name;
    float roundTripMs;
    float jitterMs;
    float lossPercent;

    LinkProfile profile() const { return {roundTripMs, jitterMs, lossPercent, {}, {}}; }
};

inline constexpr auto kNamedLinks = std::to_array<NamedLink>({
    {"lan", 2, 0, 0},
    {"home", 120, 10, 0},
    {"wifi", 120, 20, 1},
    {"far", 300, 30, 2},
    {"awful", 400, 80, 10},
});

inline constexpr float kMostRoundTripMs = 2000;
inline constexpr float kMostJitterMs = 1000;
inline constexpr float kMostLossPercent = 50;

// A name, rtt=MS,jitter=MS,loss=PERCENT,up=FILE,down=FILE, or a name with some of those after it.
// Both throw InputError.
LinkProfile parseLink(std::string_view text,
                      const std::function<std::string(const std::string&)>& readFile);
std::shared_ptr<const LinkTrace> parseTrace(std::string_view text, const std::string& fileName);

} // namespace kb
