#include "simulator/scenario_file.h"

#include "net/view.h"
#include "sim/modes/modes.h"
#include "tuning/input_error.h"
#include "tuning/preset.h"
#include "tuning/toml_file.h"

#include <format>

namespace kb {
namespace {

using Action = ScenarioEvent::Action;

constexpr int kScenarioFormat = 1;
constexpr float kMaxSeconds = 86400;
constexpr float kMaxFaultSeconds = 3600;
constexpr int kMaxJoinCount = 256;

enum class ValueType : uint8_t {
    None,
    Arena,
    Mode,
    Tuning,
    Edit,
    Flag,
    Skill,
    Count,
    Text,
    Link,
    Seconds
};
enum class ClientKey : uint8_t { None, Optional, Required };

struct ActionSpec {
    std::string_view name;
    Action action;
    ValueType valueType = ValueType::None;
    ClientKey client = ClientKey::None;
    bool hasDuration = false;
    bool isPacketFault = false;
};

constexpr auto kActionSpecs = std::to_array<ActionSpec>({
    {"set_arena", Action::SetArena, ValueType::Arena},
    {"set_mode", Action::SetMode, ValueType::Mode},
    {"set_tuning", Action::SetTuning, ValueType::Tuning},
    {"drag_slider", Action::DragSlider, ValueType::None, ClientKey::None, true},
    {"edit_arena", Action::EditArena, ValueType::Edit},
    {"set_items", Action::SetItems, ValueType::Flag},
    {"set_skill", Action::SetSkill, ValueType::Skill},
    {"set_bots", Action::SetBots, ValueType::Count},
    {"start", Action::Start},
    {"kick", Action::Kick, ValueType::None, ClientKey::Required},
    {"unban", Action::Unban},
    {"join", Action::Join},
    {"leave", Action::Leave, ValueType::None, ClientKey::Required},
    {"rejoin", Action::Rejoin, ValueType::None, ClientKey::Required},
    {"ready", Action::Ready, ValueType::Flag, ClientKey::Optional},
    {"vote", Action::Vote, ValueType::Arena, ClientKey::Optional},
    {"spectate", Action::Spectate, ValueType::Flag, ClientKey::Required},
    {"follow", Action::Follow, ValueType::Count, ClientKey::Required},
    {"switch_team", Action::SwitchTeam, ValueType::None, ClientKey::Required},
    {"reset_kart", Action::ResetKart, ValueType::None, ClientKey::Optional},
    {"idle", Action::Idle, ValueType::Flag, ClientKey::Optional},
    {"chat", Action::Chat, ValueType::Text, ClientKey::Required},
    {"inspect", Action::Inspect, ValueType::Flag, ClientKey::Optional},
    {"set_link", Action::SetLink, ValueType::Link, ClientKey::Optional},
    {"outage", Action::Outage, ValueType::None, ClientKey::Optional, true, true},
    {"delay_packets", Action::DelayPackets, ValueType::Seconds, ClientKey::Optional, true, true},
    {"repeat_packets", Action::RepeatPackets, ValueType::Seconds, ClientKey::Optional, true, true},
    {"disconnect", Action::Disconnect, ValueType::None, ClientKey::Required},
    {"kill", Action::Kill, ValueType::None, ClientKey::Required},
    {"stall", Action::Stall, ValueType::None, ClientKey::Optional, true},
});

constexpr auto kRootKeys = std::to_array<std::string_view>({"format", "match", "event"});
constexpr auto kEventKeys = std::to_array<std::string_view>(
    {"time", "action", "client", "value", "duration", "direction", "channel"});
constexpr auto kMatchKeys = std::to_array<std::string_view>({"karts",
                                                             "max_karts",
                                                             "bots",
                                                             "spectators",
                                                             "warm_up",
                                                             "arena",
                                                             "mode",
                                                             "tuning",
                                                             "items",
                                                             "skill",
                                                             "netcode",
                                                             "transport",
                                                             "link",
                                                             "view",
                                                             "inspect",
                                                             "skew",
                                                             "seed",
                                                             "seconds",
                                                             "first_tick",
                                                             "reconnect_timeout",
                                                             "arena_load_latency",
                                                             "tick_cost"});
constexpr auto kDirectionNames = std::to_array<std::string_view>({"both", "up", "down"});
constexpr auto kChannelNames = std::to_array<std::string_view>({"both", "ws", "udp"});

class ScenarioReader {
public:
    ScenarioReader(const TomlFile& file, const ScenarioAssets& assets, Scenario& scenario)
        : m_file(file),
          m_assets(assets),
          m_scenario(scenario),
          m_setup(scenario.setup)
    {}

    void readMatch(const toml::table& table, std::span<const std::string> overriddenKeys);
    void offerArenas();
    void readEvents(const toml::node& node);
    void resolveKartCounts(const toml::table* match);

private:
    void readMatchKey(std::string_view key, const toml::node& node);
    ScenarioEvent readEvent(const toml::table& table);
    ScenarioEvent::Value readValue(ValueType type, const toml::node& node);
    int32_t readArenaIndex(const toml::node& node);
    Tuning readTuning(const toml::node& node, std::string_view key) const;
    Mode readMode(const toml::node& node, std::string_view key) const;
    Time readSeconds(const toml::node& node, std::string_view key, float min, float max) const;
    uint32_t readUnsigned(const toml::node& node, std::string_view key) const;

    // Calls `load` with the node's text, and puts the node's line before any error.
    auto loadAsset(const toml::node& node, std::string_view key, const auto& load) const
    {
        const std::string text = m_file.text(node, key);
        try {
            return load(text);
        } catch (const InputError& error) {
            m_file.fail(node, error.what());
        }
    }

    const TomlFile& m_file;
    const ScenarioAssets& m_assets;
    Scenario& m_scenario;
    LabMatchSetup& m_setup;
    int m_joinCount = 0;
};

// The simulated network has a resolution of one millisecond.
Time ScenarioReader::readSeconds(const toml::node& node, std::string_view key, float min,
                                 float max) const
{
    return fromMilliseconds(std::round(double(m_file.number(node, key, min, max)) * 1000));
}

uint32_t ScenarioReader::readUnsigned(const toml::node& node, std::string_view key) const
{
    const std::optional<int64_t> value = node.value_exact<int64_t>();
    if (!value || !std::in_range<uint32_t>(*value)) {
        m_file.fail(node, std::format("{} must be an integer from 0 to {}", key, UINT32_MAX));
    }
    return uint32_t(*value);
}

Mode ScenarioReader::readMode(const toml::node& node, std::string_view key) const
{
    std::array<std::string_view, kModes.size()> names;
    std::ranges::transform(kModes, names.begin(), &ModeRules::key);
    return Mode(m_file.choice(node, key, names));
}

Tuning ScenarioReader::readTuning(const toml::node& node, std::string_view key) const
{
    return loadAsset(node, key, [&](const std::string& text) {
        return text.contains('=') ? readPreset(text, "inline preset") : m_assets.loadTuning(text);
    });
}

int32_t ScenarioReader::readArenaIndex(const toml::node& node)
{
    const std::shared_ptr<const Arena> arena = loadAsset(node, "value", m_assets.loadArena);
    const auto index = size_t(std::ranges::find(m_setup.arenas, arena->source, &Arena::source) -
                              m_setup.arenas.begin());
    if (index == m_setup.arenas.size()) {
        m_setup.arenas.push_back(arena);
    }
    if (m_setup.arenas.size() >= kMaxArenasOnOffer) {
        m_file.fail(node, std::format("a room offers at most {} arenas", kMaxArenasOnOffer - 1));
    }
    return int32_t(index);
}

void ScenarioReader::readMatchKey(std::string_view key, const toml::node& node)
{
    if (key == "karts") {
        m_setup.karts = m_file.integer(node, key, 1, kMaxKarts);
    } else if (key == "max_karts") {
        m_setup.maxKarts = m_file.integer(node, key, 1, kMaxKarts);
    } else if (key == "bots") {
        m_setup.botFill = m_file.integer(node, key, 0, kMaxKarts);
    } else if (key == "spectators") {
        m_setup.hasSpectatorSlots = m_file.flag(node, key);
    } else if (key == "warm_up") {
        m_setup.hasWarmUp = m_file.flag(node, key);
    } else if (key == "arena") {
        m_setup.arena = loadAsset(node, key, m_assets.loadArena);
    } else if (key == "mode") {
        m_setup.mode = readMode(node, key);
    } else if (key == "tuning") {
        m_setup.tuning = readTuning(node, key);
    } else if (key == "items") {
        m_setup.items = m_file.flag(node, key);
    } else if (key == "skill") {
        m_setup.skill = Skill(m_file.choice(node, key, kSkillNames));
    } else if (key == "netcode") {
        m_setup.netcode = Netcode(m_file.choice(node, key, kNetcodeNames));
    } else if (key == "transport") {
        m_setup.transport = Transport(m_file.choice(node, key, kTransportNames));
    } else if (key == "link") {
        m_setup.link = loadAsset(node, key, m_assets.loadLink);
    } else if (key == "view") {
        m_setup.view = View(m_file.choice(node, key, kViewNames));
    } else if (key == "inspect") {
        m_setup.inspectsTicks = m_file.flag(node, key);
    } else if (key == "skew") {
        m_setup.skew = m_file.flag(node, key);
    } else if (key == "seed") {
        m_setup.seed = readUnsigned(node, key);
    } else if (key == "seconds") {
        m_scenario.duration = readSeconds(node, key, 0.1F, kMaxSeconds);
    } else if (key == "first_tick") {
        m_setup.firstTick = {readUnsigned(node, key)};
    } else if (key == "reconnect_timeout") {
        m_setup.reconnectTicks = ticksIn(m_file.number(node, key, 1, kMaxFaultSeconds));
    } else if (key == "arena_load_latency") {
        m_setup.arenaLoadLatency = readSeconds(node, key, 0, 5);
    } else {
        m_setup.meanTickCost = readSeconds(node, key, 0, 0.015F);
    }
}

void ScenarioReader::readMatch(const toml::table& table,
                               std::span<const std::string> overriddenKeys)
{
    m_file.expectOnly(table, kMatchKeys);
    const auto isOverridden = [&](std::string_view key) {
        return std::ranges::contains(overriddenKeys, key);
    };
    for (const auto& [key, node] : table) {
        if (!isOverridden(key.str())) {
            readMatchKey(key.str(), node);
        }
    }
    if (m_setup.netcode != Netcode::Server && !table.contains("karts") && !isOverridden("karts")) {
        m_setup.karts = kMaxPeers;
    }
}

void ScenarioReader::offerArenas()
{
    m_setup.arenaCache = m_assets.arenaCache;
    std::ranges::transform(m_assets.arenaNames, std::back_inserter(m_setup.arenas),
                           m_assets.loadArena);
}

// Unless the file says otherwise, a server's room has a kart for each client that joins later.
void ScenarioReader::resolveKartCounts(const toml::table* match)
{
    const bool isPeerRoom = m_setup.netcode != Netcode::Server;
    const int maxKarts = m_setup.maxKarts.value_or(
        isPeerRoom ? m_setup.karts
                   : std::clamp(m_setup.karts + m_joinCount, m_setup.botFill, kMaxKarts));
    m_setup.maxKarts = maxKarts;
    if (match && isPeerRoom && maxKarts > kMaxPeers) {
        m_file.fail(*match, std::format("peers are at most {} karts, not {}", kMaxPeers, maxKarts));
    }
    if (match && std::max(m_setup.karts, m_setup.botFill) > maxKarts) {
        m_file.fail(*match, std::format("karts and bots must not exceed max_karts ({})", maxKarts));
    }
}

ScenarioEvent::Value ScenarioReader::readValue(ValueType type, const toml::node& node)
{
    switch (type) {
    case ValueType::Arena:
        return readArenaIndex(node);
    case ValueType::Mode:
        return int32_t(readMode(node, "value"));
    case ValueType::Tuning:
        return readTuning(node, "value");
    case ValueType::Edit:
        return loadAsset(node, "value", [&](const std::string& edit) {
            // Only the syntax: the rest depends on the arena in which the room then is.
            const TomlFile parsed(edit, "edit", kMaxScenarioBytes, kScenarioFormat);
            return edit;
        });
    case ValueType::Flag:
        return int32_t(m_file.flag(node, "value"));
    case ValueType::Skill:
        return int32_t(m_file.choice(node, "value", kSkillNames));
    case ValueType::Count:
        return m_file.integer(node, "value", 0, kMaxKarts);
    case ValueType::Text:
        return m_file.text(node, "value").substr(0, kMaxTextBytes);
    case ValueType::Link:
        return loadAsset(node, "value", m_assets.loadLink);
    case ValueType::Seconds:
        return readSeconds(node, "value", 0, kMaxFaultSeconds);
    case ValueType::None:
        break;
    }
    return {};
}

ScenarioEvent ScenarioReader::readEvent(const toml::table& table)
{
    m_file.expectOnly(table, kEventKeys);
    const auto getRequired = [&](std::string_view key) -> const toml::node& {
        const toml::node* node = table.get(key);
        if (!node) {
            m_file.fail(table, std::format("the event's '{}' is missing", key));
        }
        return *node;
    };
    std::array<std::string_view, kActionSpecs.size()> names;
    std::ranges::transform(kActionSpecs, names.begin(), &ActionSpec::name);
    const ActionSpec& spec = kActionSpecs[m_file.choice(getRequired("action"), "action", names)];
    for (const auto& [key, isAllowed] : {std::pair("client", spec.client != ClientKey::None),
                                         {"value", spec.valueType != ValueType::None},
                                         {"duration", spec.hasDuration},
                                         {"direction", spec.isPacketFault},
                                         {"channel", spec.isPacketFault}}) {
        if (const toml::node* node = table.get(key); node && !isAllowed) {
            m_file.fail(*node, std::format("action '{}' takes no '{}'", spec.name, key));
        }
    }

    ScenarioEvent event{readSeconds(getRequired("time"), "time", 0, kMaxSeconds), spec.action};
    if (spec.client == ClientKey::Required || table.contains("client")) {
        event.clientIndex =
            m_file.integer(getRequired("client"), "client", 0, m_setup.karts + m_joinCount - 1);
    }
    if (spec.valueType != ValueType::None) {
        event.value = readValue(spec.valueType, getRequired("value"));
    }
    if (spec.hasDuration) {
        event.duration = readSeconds(getRequired("duration"), "duration", 0.001F, kMaxFaultSeconds);
    }
    if (const toml::node* node = table.get("direction")) {
        event.direction =
            PacketFault::Direction(m_file.choice(*node, "direction", kDirectionNames));
    }
    if (const toml::node* node = table.get("channel")) {
        event.channel = PacketFault::Channel(m_file.choice(*node, "channel", kChannelNames));
    }
    if (event.action == Action::Join && ++m_joinCount > kMaxJoinCount) {
        m_file.fail(table, std::format("more than {} 'join' events", kMaxJoinCount));
    }
    return event;
}

// In the order of their times, so that a client's index is valid only once it has joined.
void ScenarioReader::readEvents(const toml::node& node)
{
    const toml::array* array = node.as_array();
    if (!array || !std::ranges::all_of(*array, &toml::node::is_table)) {
        m_file.fail(node, "each event must be an [[event]] table");
    }
    std::vector<std::pair<Time, const toml::table*>> tables;
    for (const toml::node& element : *array) {
        const toml::node* time = element.as_table()->get("time");
        tables.emplace_back(time ? readSeconds(*time, "time", 0, kMaxSeconds) : Time{},
                            element.as_table());
    }
    std::ranges::stable_sort(tables, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [time, table] : tables) {
        m_scenario.events.push_back(readEvent(*table));
    }
}

} // namespace

Scenario readScenario(std::string_view text, const std::string& fileName,
                      const ScenarioAssets& assets, Scenario defaults,
                      std::span<const std::string> overriddenKeys)
{
    const TomlFile file(text, fileName, kMaxScenarioBytes, kScenarioFormat);
    if (file.root().empty()) {
        throw InputError(fileName + ":1: the file is empty; expected [[event]] tables");
    }
    file.expectOnly(file.root(), kRootKeys);
    ScenarioReader reader(file, assets, defaults);
    const toml::table* match = file.root()["match"].as_table();
    if (match) {
        reader.readMatch(*match, overriddenKeys);
    } else if (const toml::node* node = file.root().get("match")) {
        file.fail(*node, "match must be a [match] table");
    }
    reader.offerArenas();
    if (const toml::node* events = file.root().get("event")) {
        reader.readEvents(*events);
    }
    reader.resolveKartCounts(match);
    return defaults;
}

std::string applyArenaEdit(const std::string& arenaText, const std::string& edit)
{
    const std::string marker = "\n# Added by a scenario:\n";
    return arenaText.substr(0, arenaText.find(marker)) + marker + edit;
}

} // namespace kb
