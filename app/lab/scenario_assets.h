// What a scenario needs from the lab: files, built-in names, and the defaults of a match.
#pragma once

#include "simulator/scenario_file.h"

namespace kb {

inline constexpr int kDefaultMatchSeconds = 120;
inline constexpr auto kDefaultLabLink = "home";

// Caches what it loads, so each thread needs its own.
ScenarioAssets makeScenarioAssets();

} // namespace kb
