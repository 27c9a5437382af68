#include "simulator/scenario_generator.h"

#include "net/view.h"
#include "sim/modes/modes.h"
#include "sim/random.h"
#include "tuning/toml_file.h"

#include <format>

namespace kb {
namespace {

constexpr int32_t kRoundMs = 10'000; // the shortest that the rules allow

// A small fixed set, so that each edited arena's navigation mesh is built once. The first buries
// karts, and the second is refused in an arena that has the maximum of pickups.
constexpr auto kArenaEdits = std::to_array<std::string_view>({
    R"([[box]]\nat = [0, 0, 20]\nsize = [14, 4, 14]\ncopies = 4\n)",
    R"([[box]]\nat = [0, 30, 0]\nsize = [9, 1, 9]\n[[pickup]]\nat = [0, 31, 0]\nitem = 'mystery'\n)",
    R"([[box]]\nat = [0, 20, 0]\nsize = [9, 1, 9]\n[[spawn]]\nat = [0, 21, 0]\n)",
});

// C++ leaves the order of a call's arguments open, so no call here has two that draw numbers.
class ScenarioGenerator {
public:
    ScenarioGenerator(uint32_t seed, std::span<const std::string> arenaNames)
        : m_random{Random{seed}.next()},
          m_arenaNames(arenaNames)
    {}

    ScenarioDraft generate();

private:
    int32_t drawInteger(int32_t min, int32_t max) { return min + m_random.below(max - min + 1); }
    auto drawElement(const auto& range) { return range[m_random.below(int(std::size(range)))]; }
    std::string drawClientKey()
    {
        return std::format("client = {}", m_random.below(m_clientCount));
    }
    std::string drawFlagKey(float trueFraction)
    {
        return std::format("value = {}", m_random.chance(trueFraction));
    }
    std::string drawArena() { return std::format("\"{}\"", drawElement(m_arenaNames)); }
    std::string drawMode() { return std::format("\"{}\"", drawElement(kModes)->key); }
    std::string drawSkill() { return std::format("\"{}\"", drawElement(kSkillNames)); }
    std::string drawLink();
    std::string drawTuning();
    int32_t drawFaultDuration();

    void addSetting(std::string_view key, const auto& value)
    {
        m_draft.settings.push_back(std::format("{} = {}", key, value));
    }
    // The braces of `keys` fix the order of their evaluation.
    void addEvent(int32_t timeMs, std::string_view action,
                  std::initializer_list<std::string> keys = {});

    void drawRoom();
    void drawSettings();
    void addMapChange(int32_t timeMs);
    void addHostChange(int32_t timeMs);
    void addMembershipChange(int32_t timeMs);
    void addPlayerAction(int32_t timeMs);
    void addFault(int32_t timeMs);

    Random m_random;
    std::span<const std::string> m_arenaNames;
    ScenarioDraft m_draft;
    int m_clientCount = 1; // those that have joined by the episode being drawn
    int m_maxKarts = 1;
    int32_t m_reconnectTimeoutMs = 0;
    int32_t m_lastJoinMs = 0;
};

void ScenarioGenerator::addEvent(int32_t timeMs, std::string_view action,
                                 std::initializer_list<std::string> keys)
{
    std::string text = std::format("action = \"{}\"", action);
    for (const std::string& key : keys) {
        text += key.empty() ? "" : '\n' + key;
    }
    // No event may name a client before it has joined.
    m_draft.events.push_back({std::max(timeMs, m_lastJoinMs), text});
}

std::string ScenarioGenerator::drawLink()
{
    if (m_random.chance(0.04F)) {
        return std::format("\"rtt={}\"", drawElement(std::array{800, 1400, 2000}));
    }
    constexpr std::array kLinks{"lan", "home", "home", "wifi", "wifi", "wifi", "far", "awful"};
    return std::format("\"{}\"", drawElement(kLinks));
}

// Rounds are short, so that most scenarios include the results and the vote.
std::string ScenarioGenerator::drawTuning()
{
    std::string text = std::format("rules.round_time = {}\\n", kRoundMs / 1000);
    for (const auto& [name, max] : {std::pair("knockouts", 3),
                                    {"team_knockouts", 3},
                                    {"lives", 2},
                                    {"captures", 2},
                                    {"countdown_time", 3},
                                    {"results_time", 6}}) {
        text += std::format("rules.{} = {}\\n", name, drawInteger(1, max));
    }
    text += m_random.chance(0.6F) ? "rules.health = 20\\n" : "";
    for (int count = m_random.below(4); count > 0; --count) {
        const Parameter parameter = drawElement(kParameters);
        const float value = m_random.between(parameter.min, parameter.max);
        if (!parameter.isLocal() && !text.contains(parameter.name)) {
            text += std::format("{} = {}\\n", parameter.name,
                                shortestDigits(std::clamp(value, parameter.min, parameter.max)));
        }
    }
    return '"' + text + '"';
}

// Most rooms are small and have few real clients, as those cost the least for each fault tried.
void ScenarioGenerator::drawRoom()
{
    const bool isPeerRoom = m_random.chance(0.35F);
    const int sizePercentile = m_random.below(100);
    m_maxKarts = isPeerRoom            ? drawInteger(1, kMaxPeers)
                 : sizePercentile < 76 ? drawInteger(1, 8)
                 : sizePercentile < 92 ? drawInteger(9, 24)
                 : sizePercentile < 97 ? drawInteger(25, kMaxKarts)
                                       : kMaxKarts;
    const bool hasManyClients = m_random.chance(0.02F);
    m_clientCount = std::min(m_maxKarts, drawInteger(1, hasManyClients ? kMaxKarts : 4));
    m_clientCount = isPeerRoom && m_random.chance(0.7F) ? m_maxKarts : m_clientCount;
    addSetting("karts", m_clientCount);
    addSetting("max_karts", m_maxKarts);
    if (isPeerRoom) {
        addSetting("netcode", m_random.chance(0.6F) ? "\"rollback\"" : "\"lockstep\"");
    } else {
        addSetting("bots", m_random.chance(0.6F) ? m_maxKarts : drawInteger(0, m_maxKarts));
        addSetting("spectators", m_random.chance(0.7F));
    }
}

void ScenarioGenerator::drawSettings()
{
    constexpr std::array kTransports{"auto", "auto", "auto", "auto", "ws", "ws", "udp"};
    constexpr std::array kTimeoutsMs{6000, 6000, 8000, 20'000};
    m_reconnectTimeoutMs = drawElement(kTimeoutsMs);
    addSetting("seed", m_random.next());
    addSetting("arena", drawArena());
    addSetting("mode", drawMode());
    addSetting("tuning", drawTuning());
    addSetting("warm_up", m_random.chance(0.35F));
    addSetting("items", m_random.chance(0.85F));
    addSetting("skill", drawSkill());
    addSetting("link", drawLink());
    addSetting("transport", std::format("\"{}\"", drawElement(kTransports)));
    addSetting("view", std::format("\"{}\"", drawElement(kViewNames)));
    addSetting("inspect", m_random.chance(0.75F));
    addSetting("reconnect_timeout", formatSeconds(m_reconnectTimeoutMs));
    addSetting("arena_load_latency",
               formatSeconds(m_random.chance(0.7F) ? drawInteger(0, 1200) : 0));
    addSetting("tick_cost", formatSeconds(m_random.chance(0.4F) ? drawInteger(1, 12) : 0));
    if (m_random.chance(0.3F)) {
        addSetting("first_tick", UINT32_MAX - uint32_t(m_random.below(10 * kTickRate)));
    }
}

void ScenarioGenerator::addMapChange(int32_t timeMs)
{
    const int kind = m_random.below(3);
    if (kind == 0) {
        addEvent(timeMs, "set_arena", {"value = " + drawArena()});
    } else if (kind == 1) {
        addEvent(timeMs, "set_mode", {"value = " + drawMode()});
    } else {
        addEvent(timeMs, "edit_arena", {std::format("value = \"{}\"", drawElement(kArenaEdits))});
    }
}

void ScenarioGenerator::addHostChange(int32_t timeMs)
{
    const int percentile = m_random.below(100);
    if (percentile < 45) {
        addMapChange(timeMs);
    } else if (percentile < 53) {
        for (int index = drawInteger(2, 16); index > 0; --index) {
            addMapChange(timeMs += drawInteger(10, 80));
        }
    } else if (percentile < 67) {
        addEvent(timeMs, "set_tuning", {"value = " + drawTuning()});
    } else if (percentile < 77) {
        addEvent(timeMs, "drag_slider", {"duration = " + formatSeconds(drawInteger(200, 6000))});
    } else if (percentile < 81) {
        addEvent(timeMs, "set_items", {drawFlagKey(0.5F)});
    } else if (percentile < 84) {
        addEvent(timeMs, "set_skill", {"value = " + drawSkill()});
    } else if (percentile < 91) {
        addEvent(timeMs, "set_bots", {std::format("value = {}", drawInteger(0, m_maxKarts))});
    } else {
        addEvent(timeMs, "start");
    }
}

void ScenarioGenerator::addMembershipChange(int32_t timeMs)
{
    const std::string client = drawClientKey();
    const int32_t laterMs = timeMs + drawInteger(0, m_random.chance(0.5F) ? 400 : 4000);
    const int percentile = m_random.below(100);
    if (percentile < 30) {
        addEvent(timeMs, "join");
        m_lastJoinMs = m_draft.events.back().timeMs;
        ++m_clientCount;
    } else if (percentile < 50) {
        addEvent(timeMs, "spectate", {client, "value = true"});
        addEvent(laterMs, "spectate", {client, "value = false"});
    } else {
        addEvent(timeMs, percentile < 72 ? "leave" : percentile < 86 ? "kill" : "kick", {client});
        if (percentile >= 93) {
            addEvent(laterMs, "unban");
        }
        if (m_random.chance(0.7F)) {
            addEvent(laterMs + drawInteger(0, 300), "rejoin", {client});
        }
    }
}

void ScenarioGenerator::addPlayerAction(int32_t timeMs)
{
    const std::string client = drawClientKey();
    const std::string clientOrAll = m_random.chance(0.5F) ? client : "";
    const int percentile = m_random.below(100);
    if (percentile < 25) {
        addEvent(timeMs, "ready", {clientOrAll, drawFlagKey(0.9F)});
    } else if (percentile < 45) {
        addEvent(timeMs, "vote", {clientOrAll, "value = " + drawArena()});
    } else if (percentile < 65) {
        addEvent(timeMs, "switch_team", {client});
    } else if (percentile < 80) {
        addEvent(timeMs, "idle", {clientOrAll, drawFlagKey(0.7F)});
        addEvent(timeMs + drawInteger(0, 1500), "reset_kart", {clientOrAll});
    } else if (percentile < 86) {
        addEvent(timeMs, "follow", {client, std::format("value = {}", drawInteger(0, m_maxKarts))});
    } else if (percentile < 90) {
        addEvent(timeMs, "chat", {client, "value = \"<b>%1</b>\""});
    } else {
        addEvent(timeMs, "inspect", {clientOrAll, drawFlagKey(0.6F)});
    }
}

// Mostly a few packets' worth; sometimes past the silence timeout, or the reconnect timeout.
int32_t ScenarioGenerator::drawFaultDuration()
{
    const int percentile = m_random.below(100);
    return percentile < 55   ? drawInteger(10, 400)
           : percentile < 85 ? drawInteger(400, 2000)
           : percentile < 97 ? drawInteger(2000, 6000)
                             : m_reconnectTimeoutMs + drawInteger(-3000, 6000);
}

void ScenarioGenerator::addFault(int32_t timeMs)
{
    constexpr std::array kDirections{"", "direction = \"up\"", "direction = \"down\""};
    constexpr std::array kChannels{"", "channel = \"ws\"", "channel = \"udp\""};
    const std::string client = drawClientKey();
    const std::string clientOrAll = m_random.chance(0.8F) ? client : "";
    const std::string duration = "duration = " + formatSeconds(drawFaultDuration());
    const std::string delay = "value = " + formatSeconds(drawInteger(10, 900));
    const std::string direction = drawElement(kDirections);
    const std::string channel = drawElement(kChannels);
    const int percentile = m_random.below(100);
    if (percentile < 38) {
        addEvent(timeMs, "outage", {clientOrAll, duration, direction, channel});
    } else if (percentile < 53) {
        addEvent(timeMs, "delay_packets", {clientOrAll, duration, delay, direction, channel});
    } else if (percentile < 63) {
        addEvent(timeMs, "repeat_packets", {clientOrAll, duration, delay, direction});
    } else if (percentile < 77) {
        addEvent(timeMs, "disconnect", {client});
    } else if (percentile < 92) {
        addEvent(timeMs, "stall", {percentile < 86 ? client : "", duration});
    } else {
        addEvent(timeMs, "set_link", {clientOrAll, "value = " + drawLink()});
    }
}

// An episode is one to three changes within a few ticks, and up to three faults around them.
ScenarioDraft ScenarioGenerator::generate()
{
    drawRoom();
    drawSettings();
    int32_t episodeMs = 0;
    const int32_t lastEpisodeMs = drawInteger(3000, kRoundMs + 4000);
    while (episodeMs < lastEpisodeMs) {
        episodeMs += drawInteger(100, 3500);
        for (int count = m_random.below(4); count > 0; --count) {
            addFault(episodeMs + drawInteger(-300, 300));
        }
        for (int count = m_random.chance(0.6F) ? 1 : drawInteger(2, 3); count > 0; --count) {
            const int32_t timeMs = episodeMs + drawInteger(0, 150);
            const int percentile = m_random.below(100);
            if (percentile < 45) {
                addHostChange(timeMs);
            } else if (percentile < 72) {
                addMembershipChange(timeMs);
            } else {
                addPlayerAction(timeMs);
            }
        }
    }
    std::ranges::stable_sort(m_draft.events, {}, &ScenarioDraft::Event::timeMs);
    m_draft.durationMs = m_draft.events.back().timeMs + 1000;
    return m_draft;
}

} // namespace

ScenarioDraft generateScenario(uint32_t seed, std::span<const std::string> arenaNames)
{
    return ScenarioGenerator(seed, arenaNames).generate();
}

} // namespace kb
