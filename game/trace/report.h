// Named figures, in order, for a table or for JSON. One that was not measured is empty.
#pragma once

#include "net/client/tally.h"

#include <variant>

namespace kb {

struct Figure;
using Report = std::vector<Figure>;

struct Figure {
    using Value = std::variant<std::monostate, bool, double, std::string, Report>;

    std::string key;
    Value value;
};

Figure::Value spreadOf(const Spread& spread);
Figure::Value desyncOf(const std::optional<FirstDesync>& desync);
Figure::Value ratioOf(int64_t part, int64_t whole);

// What `match`, `swarm` and the app's report have in common. Rates are over
// `clientSeconds`, the sum of the clients' times; without it, each played for `seconds`.
Report reportOf(const Tally& tally, double seconds, int karts,
                std::optional<double> clientSeconds = {});

} // namespace kb
