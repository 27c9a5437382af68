// Drives a kart's recent inputs again under another tuning.
#pragma once

#include "sim/world.h"
#include "tuning/tuning.h"

namespace kb {

inline constexpr int32_t kLapTicks = 20 * kTickRate;

// One kart on consecutive ticks.
using Lap = std::vector<Kart>;

// The ghost drives alone, and of items uses only the boost. Wherever the original was put somewhere
// new, so is it.
Lap replayLap(const Lap& lap, const Arena& arena, const Tuning& tuning);

} // namespace kb
