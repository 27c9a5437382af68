// Shrinks a failing scenario by delta debugging, to what the failure needs.
#pragma once

#include "simulator/scenario_draft.h"

#include <functional>

namespace kb {

// No single event or setting can be removed from the result without `reproduces` turning false.
ScenarioDraft minimizeScenario(ScenarioDraft draft,
                               const std::function<bool(const ScenarioDraft&)>& reproduces);

} // namespace kb
