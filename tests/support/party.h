// Players in one room of a simulated network, with controls that a test holds.
#pragma once

#include "net/simulated_network.h"
#include "support/sandbox.h"
#include "trace/trace_log.h"

namespace kb {

using namespace std::chrono_literals;

LinkProfile linkNamed(const std::string& description);

struct Hands : Driver {
    Input drive(const Sight& sight) override { return script ? script(sight) : input; }

    Input input;
    std::function<Input(const Sight&)> script;
};

// Steers to and fro at full throttle, with a new input on every tick.
Input slalom(const Sight& sight);

struct Notes : ClientObserver {
    void onRoster(const Roster& roster) override { log.noteRoster(roster); }
    void onState(const State& state) override { fullStates += int(state.bits.full); }
    void onMeasurements(const Measurements& measurements) override { log.add(measurements); }
    void onApplied(const AppliedTick& /*applied*/) override { ++inspectedTicks; }
    void onEvent(const Event& event) override { events.push_back(event); }
    void onChat(const Chat& line, const Roster& /*roster*/) override { chat.push_back(line); }

    int count(Event::Kind kind) const
    {
        return int(std::ranges::count(events, kind, &Event::kind));
    }
    std::vector<Correction> corrections() const;

    TraceLog log{std::nullopt};
    Events events;
    std::vector<Chat> chat;
    int fullStates = 0;
    int inspectedTicks = 0;
};

struct Member {
    Client& client() const { return machine->client(); }
    const Standing& standing() const { return client().standing(); }
    const Replica& replica() const { return *client().replica(); }
    Seat seat() const { return replica().seat(); }
    const Kart& predicted() const { return replica().predicted().karts[seat()]; }
    Tally tally() const { return client().tally(); }
    void leave() const { machine->player.leave(machine->clock); }
    Frame frame() const;
    void ask(Request::Kind kind, int32_t value = 1) const { client().ask(Request{kind, value}); }

    SimulatedNetwork::Machine* machine = nullptr;
    std::shared_ptr<Hands> hands = std::make_shared<Hands>();
    Notes notes;
};

// A connection that says exactly what a test tells it to.
struct RawPeer : SocketListener {
    void hear(const SocketNews& news, Time now) override;
    void send(const ClientMessage& message) const
    {
        cable->send(encoded(message), Delivery::Reliable, {});
    }

    template <class Message>
    std::optional<Message> last() const
    {
        for (const ServerMessage& message : messages | std::views::reverse) {
            if (const auto* wanted = std::get_if<Message>(&message)) {
                return *wanted;
            }
        }
        return std::nullopt;
    }

    SimulatedNetwork::Cable* cable = nullptr;
    std::vector<ServerMessage> messages;
    bool closed = false;
};

class Party {
public:
    explicit Party(const std::string& arenaText = flatArena(), RoomSetup setup = {6, 0},
                   Tick firstTick = {});

    // The first makes the room. Returns when seated or turned away.
    Member& join(const std::string& link = "home",
                 const ClientSettings& settings = {.inspect = {.ticks = true}},
                 std::string path = {});
    RawPeer& connect();

    // Until everyone is on the track and can be hurt, and from then on counts afresh.
    void warmUp();
    void run(Time span) { network.run(span); }

    std::string roomPath() const { return "/room/" + m_code; }
    const Room& room() { return network.lobby().rooms().at(m_code); }
    const Kart& truth(const Member& member) { return room().world().karts[member.seat()]; }

    SimulatedNetwork network;
    JoinRequest next; // the name, colour, password, role and token of those who join
    std::optional<Origin> nextOrigin; // their network address, if not a new one

private:
    RoomSetup m_setup;
    std::string m_code;
    std::list<Member> m_members;
    std::list<RawPeer> m_rawPeers;
};

} // namespace kb
