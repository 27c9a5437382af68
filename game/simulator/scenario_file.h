// Reads scenario files. docs/simulator.md has the format.
#pragma once

#include "simulator/scenario.h"

namespace kb {

inline constexpr size_t kMaxScenarioBytes = size_t{1024} * 1024;

// Resolves the names and paths in a scenario. The functions throw InputError.
struct ScenarioAssets {
    std::function<std::shared_ptr<const Arena>(const std::string&)> loadArena;
    std::function<Tuning(const std::string&)> loadTuning;
    std::function<LinkProfile(const std::string&)> loadLink;
    std::vector<std::string> arenaNames; // of the arenas that players can always vote for
    std::shared_ptr<ArenaCache> arenaCache;
};

// The file's [match] table changes `defaults`, except for `overriddenKeys`. Throws InputError,
// which names the line.
Scenario readScenario(std::string_view text, const std::string& fileName,
                      const ScenarioAssets& assets, Scenario defaults,
                      std::span<const std::string> overriddenKeys = {});

// The arena file with `edit` in place of any earlier scenario edit.
std::string applyArenaEdit(const std::string& arenaText, const std::string& edit);

} // namespace kb
