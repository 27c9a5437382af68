#include "lab/scenario_assets.h"

#include "shell/files.h"

namespace kb {

ScenarioAssets makeScenarioAssets()
{
    constexpr size_t kCachedArenaCount = 32; // every built-in arena with each generated edit
    const auto cache = std::make_shared<ArenaCache>(kCachedArenaCount);
    const auto arenasByName =
        std::make_shared<std::map<std::string, std::shared_ptr<const Arena>>>();
    ScenarioAssets assets{
        .loadArena =
            [=](const std::string& name) {
                std::shared_ptr<const Arena>& arena = (*arenasByName)[name];
                arena = arena ? arena : loadArena(QString::fromStdString(name));
                cache->insert(arena);
                return arena;
            },
        .loadTuning =
            [](const std::string& name) { return loadTuning(QString::fromStdString(name)); },
        .loadLink = [](const std::string& text) { return loadLink(QString::fromStdString(text)); },
        .arenaCache = cache};
    for (const QString& name : builtInArenas()) {
        if (name != kProvingGround) {
            assets.arenaNames.push_back(name.toStdString());
        }
    }
    return assets;
}

} // namespace kb
