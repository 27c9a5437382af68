// A scenario file is read, and what it asks for is within the room's limits.

#include "simulator/scenario_file.h"
#include "simulator/scenario_generator.h"
#include "target.h"
#include "tuning/input_error.h"
#include "yard.h"

namespace kb {

bool tryInput(ByteView input)
{
    static const auto kArena = readArena(kYard, "yard");
    const ScenarioAssets assets{.loadArena = [](const std::string& /*name*/) { return kArena; },
                                .loadTuning = [](const std::string& /*name*/) { return Tuning{}; },
                                .loadLink =
                                    [](const std::string& text) {
                                        return parseLink(
                                            text, [](const std::string& /*path*/) { return "1"; });
                                    }};
    Scenario scenario;
    try {
        scenario = readScenario(textOf(input), "scenario", assets, {{.arena = kArena}});
    } catch (const InputError&) {
        return false;
    }
    expect(scenario.setup.karts <= scenario.setup.maxKarts && scenario.setup.maxKarts <= kMaxKarts,
           "the room has a kart for each of the first clients");
    expect(std::ranges::is_sorted(scenario.events, {}, &ScenarioEvent::time),
           "events are in order");
    auto clientCount = size_t(scenario.setup.karts);
    for (const ScenarioEvent& event : scenario.events) {
        expect(event.clientIndex < clientCount, "an event's client has joined");
        clientCount += size_t(event.action == ScenarioEvent::Action::Join);
    }
    return true;
}

std::vector<Bytes> seedInputs()
{
    const std::array<std::string, 1> arenaNames{"yard"};
    std::vector<Bytes> seeds(30);
    uint32_t seed = 0;
    std::ranges::generate(
        seeds, [&] { return bytesOf(generateScenario(++seed, arenaNames).serialize()); });
    return seeds;
}

} // namespace kb
