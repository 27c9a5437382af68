// Preset files: `key = value` under `[group]`. What a file leaves out keeps its standard value.
#pragma once

#include "tuning/tuning.h"

#include <string>

namespace kb {

inline constexpr size_t kMaxPresetBytes = size_t{64} * 1024;
inline constexpr std::string_view kBlankPreset =
    "# A KartBattle preset. What it leaves out keeps its standard value.\nformat = 1\n";

// Both throw InputError.
Tuning readPreset(std::string_view text, const std::string& fileName);
// The same text with these values. Only numbers that differ are touched, and missing keys added, so
// comments, order and line ends stay as their author left them.
std::string rewritePreset(std::string_view text, const Tuning& tuning, const std::string& fileName);

// The text, and after it those comments of another preset that it lacks.
std::string withCommentsOf(std::string_view other, std::string_view text);

} // namespace kb
