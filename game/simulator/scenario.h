// A match's setup and a list of timed events, as a scenario file describes them.
#pragma once

#include "net/link/packet_fault.h"
#include "trace/lab_match.h"

namespace kb {

struct ScenarioEvent {
    enum class Action : uint8_t {
        // The current host requests these.
        SetArena,
        SetMode,
        SetTuning,
        DragSlider,
        EditArena,
        SetItems,
        SetSkill,
        SetBots,
        Start,
        Kick,
        Unban,
        // A player does these.
        Join,
        Leave,
        Rejoin,
        Ready,
        Vote,
        Spectate,
        Follow,
        SwitchTeam,
        ResetKart,
        Idle,
        Chat,
        Inspect,
        // Faults.
        SetLink,
        Outage,
        DelayPackets,
        RepeatPackets,
        Disconnect,
        Kill,
        Stall,
    };

    // An arena is an index in the setup's arenas; modes, skills and flags are integers too.
    using Value = std::variant<std::monostate, int32_t, Time, std::string, Tuning, LinkProfile>;

    Time time{};
    Action action = Action::Start;
    std::optional<size_t> clientIndex;
    Value value;
    Time duration{};
    PacketFault::Direction direction = PacketFault::Direction::Both;
    PacketFault::Channel channel = PacketFault::Channel::Both;
};

struct Scenario {
    LabMatchSetup setup;
    Time duration{};
    std::vector<ScenarioEvent> events; // in the order of their times
};

} // namespace kb
