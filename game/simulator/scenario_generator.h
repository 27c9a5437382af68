// Draws a scenario from a seed: a room, changes to it, and faults clustered around those changes.
#pragma once

#include "simulator/scenario_draft.h"

#include <span>

namespace kb {

ScenarioDraft generateScenario(uint32_t seed, std::span<const std::string> arenaNames);

} // namespace kb
