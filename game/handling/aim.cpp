#include "handling/aim.h"

#include "arena/geometry.h"
#include "tuning/toml_file.h"

namespace kb {
namespace {

constexpr int kScanSteps = 32; // figures need not rise or fall steadily with a parameter
constexpr int kHalvings = 12;
constexpr float kTolerance = 0.01F;

struct Probe {
    float value;
    float figure;
};

} // namespace

bool affectsHandling(const Parameter& parameter)
{
    constexpr std::array<std::string_view, 6> kGroups{"engine",   "body",       "tyres",
                                                      "steering", "suspension", "air"};
    return std::ranges::count(kGroups, parameter.group()) > 0;
}

AimResult aimFor(const Aim& aim, const Tuning& tuning)
{
    const Parameter& parameter = kParameters[aim.parameter];
    const float present = tuning.values[aim.parameter];
    const auto probe = [&](float value) {
        Tuning changed = tuning;
        changed.values[aim.parameter] = value = parameter.rounded(value, 4);
        return Probe{value, drive(aim.manoeuvre, changed).figure};
    };
    const auto miss = [&](Probe each) { return std::abs(each.figure - aim.wanted); };
    const auto isOver = [&](Probe each) { return each.figure > aim.wanted; };

    std::vector<Probe> scan;
    for (int step = 0; step <= kScanSteps; ++step) {
        scan.push_back(probe(mix(parameter.min, parameter.max, float(step) / kScanSteps)));
    }
    std::vector<Probe> found;
    for (int step = 0; step < kScanSteps; ++step) {
        Probe low = scan[step];
        Probe high = scan[step + 1];
        if (isOver(low) != isOver(high)) {
            for (int halving = 0; halving < kHalvings; ++halving) {
                const Probe middle = probe((low.value + high.value) / 2);
                (isOver(middle) == isOver(low) ? low : high) = middle;
            }
            found.push_back(std::ranges::min(low, high, {}, miss));
        }
    }
    if (found.empty()) {
        found.push_back(
            std::ranges::min({probe(present), std::ranges::min(scan, {}, miss)}, {}, miss));
    }
    std::erase_if(found, [&](Probe each) { return miss(each) > kTolerance * aim.wanted; });

    const std::string name(parameter.name);
    const auto figureText = [&](float figure) {
        return shortestDigits(float(rounded(figure * 100)) / 100) + " " +
               std::string(kManoeuvres[size_t(aim.manoeuvre)].unit);
    };
    if (!found.empty()) {
        const Probe best =
            std::ranges::min(found, {}, [&](Probe each) { return std::abs(each.value - present); });
        return {best.value, name + " = " + shortestDigits(best.value) + " gives " +
                                figureText(best.figure) + "."};
    }
    const auto [least, most] = std::ranges::minmax(scan, {}, &Probe::figure);
    if (most.figure - least.figure < kTolerance * most.figure) {
        return {{}, name + " hardly changes this figure."};
    }
    return {{},
            "No " + name + " gives that. Its range gives " + figureText(least.figure) + " to " +
                figureText(most.figure) + "."};
}

} // namespace kb
