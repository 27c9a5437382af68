// Callers say anything at all to a real lobby whose rooms tick. Whatever it answers must be well
// formed, and an honest player in the same room must see no desync.

#include "bots/bot.h"
#include "script.h"
#include "support/decode.h"
#include "support/party.h"
#include "yard.h"

namespace kb {
namespace {

constexpr size_t kLongestScript = 64;
constexpr Time kLongestRun{12};
constexpr int kCallers = 3;

// A step is an action, a caller, the pause after it, and bytes.
enum class Action : uint8_t {
    Dial,       // the bytes are the path; "/room/" gets the newest room's code
    Send,       // the bytes as they are
    SendFitted, // with the real token, and ticks and epochs counted from the last ones received
    HangUp,
    Invite, // the honest player, to the newest room
    Count
};

struct Caller : SocketListener {
    void hear(const SocketNews& news, Time /*now*/) override
    {
        const auto* payload = std::get_if<Payload>(&news);
        if (!payload) {
            return;
        }
        const std::optional<ServerMessage> message = decodeServerMessage(payload->bytes);
        expect(message.has_value(), "the server's messages decode");
        if (const auto* welcome = std::get_if<Welcome>(&*message)) {
            seating = *welcome;
        } else if (const auto* snapshot = std::get_if<Snapshot>(&*message)) {
            const auto findBaseline = [&](ShortTick tick) {
                return worlds.contains(tick.low) ? &worlds[tick.low] : nullptr;
            };
            Steps steps;
            expect((snapshot->isSteps
                        ? decodeSteps(snapshot->state, findBaseline, steps, state.bits)
                        : decodeState(snapshot->state, findBaseline, state)) == Decoded::Fine,
                   "the server's states decode");
            state.world.tick = snapshot->isSteps ? steps.last : state.world.tick;
            worlds[ShortTick(state.world.tick).low] = state.world;
            expect(decodeFeed(snapshot->feed).has_value(), "the server's feeds decode");
        }
    }

    Bytes fitted(ClientMessage message) const
    {
        if (auto* hello = std::get_if<Hello>(&message); hello && hello->token) {
            hello->token = seating.token;
        } else if (auto* inputs = std::get_if<PeerInputs>(&message)) {
            inputs->first = ShortTick(state.world.tick + inputs->first.low);
            inputs->epoch += seating.epoch;
        } else if (auto* controls = std::get_if<Controls>(&message)) {
            controls->first = ShortTick(state.world.tick + controls->first.low);
            controls->acknowledged = ShortTick(state.world.tick + controls->acknowledged.low);
            controls->epoch += seating.epoch;
        }
        return encoded(message);
    }

    SimulatedNetwork::Cable* cable = nullptr;
    Welcome seating;
    State state;
    std::map<uint16_t, World> worlds; // after steps, only its tick and size are right
};

LobbySettings lobbySettings()
{
    static const auto kArena = readArena(kYard, "yard");
    static const auto kOther = readArena(std::string("name = 'Other'\n") + kYard, "other");
    return {.arena = kArena, .arenas = {kArena, kOther}, .graceTicks = kTickRate};
}

class Scene {
public:
    Scene()
    {
        for (Caller& caller : m_callers) {
            caller.cable = &m_network.addCable();
        }
    }

    void play(Step step)
    {
        const auto action = Action(step.byte() % uint8_t(Action::Count));
        Caller& caller = m_callers[step.byte() % kCallers];
        const Time pause = step.pause();
        const std::string codeBefore = caller.seating.roomCode;
        act(action, caller, step.rest);
        m_network.run(std::min(pause, kLongestRun - m_network.now()) + 1ms);
        m_code = caller.seating.roomCode == codeBefore ? m_code : caller.seating.roomCode;
        // Peers trust each other, so there a liar can cause one.
        if (m_honest && m_honest->roster().netcode == Netcode::Server) {
            expect(m_honest->tally().desyncs == 0, "an honest player sees no desync");
            expect(!m_honest->standing().explanation.contains("malformed"),
                   "an honest player and the server understand each other");
        }
    }

    bool someoneWasSeated() const { return !m_code.empty(); }

private:
    void act(Action action, Caller& caller, ByteView bytes)
    {
        const std::optional<ClientMessage> message = decodeClientMessage(bytes);
        expect(!message || decodeClientMessage(encoded(*message)) == message,
               "a message that was read survives being written");
        if (action == Action::Dial) {
            const std::string path(textOf(bytes));
            caller.cable->open(path == "/room/" ? path + m_code : path, caller, {});
        } else if (action == Action::HangUp) {
            caller.cable->close({});
        } else if (action == Action::Invite && !m_honest) {
            const PlayerSetup setup{{"/room/" + m_code}, {.inspect = {true, true}}};
            m_honest = &m_network.add(setup, std::make_shared<Bot>(1)).client();
        } else if (action == Action::SendFitted && message) {
            const bool onLane = fitsLane(*message) && bytes.size() % 2 == 0;
            caller.cable->send(caller.fitted(*message),
                               onLane ? Delivery::Datagram : Delivery::Reliable, {});
        } else {
            caller.cable->send(bytes, Delivery::Reliable, {});
        }
    }

    std::array<Caller, kCallers> m_callers;
    SimulatedNetwork m_network{lobbySettings(), 1};
    std::string m_code;
    const Client* m_honest = nullptr;
};

struct Seed {
    Seed& add(Action action, uint8_t caller, ByteView bytes = {}, Time pause = 20ms)
    {
        appendStep(script, {uint8_t(action), caller, pauseByte(pause)}, bytes);
        return *this;
    }
    Seed& say(uint8_t caller, const ClientMessage& message, Time pause = 20ms)
    {
        return add(Action::SendFitted, caller, encoded(message), pause);
    }
    Seed& enter(uint8_t caller, std::string_view path, const Hello& hello)
    {
        return add(Action::Dial, caller, bytesOf(path), {}).say(caller, hello, 60ms);
    }

    Bytes script;
};

Controls someControls(Random& random)
{
    Feed feed;
    feed.measurements.samples.emplace_back(Tick{3}, FirstSeat).set(Series::RoundTrip, 80);
    feed.measurements.corrections.push_back(
        {.tick = {2}, .noticed = {3}, .seat = FirstSeat, .field = "spin"});
    const TickInput tick{randomInput(random), {View(random.below(3)), 100, 6}};
    return {ShortTick(Tick{4}), std::vector(6, tick), {}, false, encoded(feed)};
}

// A round is won by one hit, so that the results and the vote are soon reached.
RoomSetup quickSetup(Mode mode)
{
    RoomSetup setup{.karts = 4, .fillTo = 3, .mode = mode, .spectators = true};
    for (const auto* name : {"rules.health", "rules.knockouts", "rules.team_knockouts",
                             "rules.lives", "rules.protection_time", "rules.countdown_time"}) {
        const size_t index = findParameter(name).value();
        setup.tuning.values[index] = kParameters[index].min;
    }
    return setup;
}

} // namespace

bool tryInput(ByteView input)
{
    Scene scene;
    for (const Step& step : stepsOf(input, kLongestScript)) {
        scene.play(step);
    }
    return scene.someoneWasSeated();
}

std::vector<Bytes> seedInputs()
{
    Random random{1};
    std::vector<Bytes> seeds;
    Seed quickPlay;
    quickPlay.enter(0, "/", {.name = "Zoë"}).say(0, someControls(random)).say(0, Say{"Hello"});
    quickPlay.add(Action::HangUp, 0).enter(0, "/room/", {.token = Token{}}).say(0, Leave{});
    seeds.push_back(quickPlay.script);

    Seed edits;
    edits.enter(0, "/new", {.setup = RoomSetup{2, 2, kYard}, .password = "open"});
    edits.enter(1, "/room/", {.password = "open", .watch = true}).say(1, Inspect{true, true});
    edits.say(0, Retune{randomTuning(random)}, 300ms).say(0, EditedArena{kYard}, 300ms);
    edits.say(0, MapChangeRequest{Mode::LastKart, 1}, 300ms);
    seeds.push_back(edits.script);

    for (const Netcode netcode : {Netcode::Rollback, Netcode::Lockstep}) {
        Seed peers;
        peers.enter(
            0, "/new",
            {.setup = RoomSetup{.karts = 2, .fillTo = 0, .warmUp = true, .netcode = netcode},
             .wantsLane = true});
        peers.add(Action::Invite, 0, {}, 200ms).say(0, Request{Request::Kind::Start, 1}, 200ms);
        peers.say(0, PeerInputs{ShortTick(Tick{1}), std::vector(60, kFullThrottle)}, 500ms);
        peers.say(0, Probe{8})
            .say(0, Checksum{.tick = {60}, .epoch = 1}, 500ms)
            .say(0, Evidence{.states = {{1}}, .epoch = 1});
        seeds.push_back(peers.script);
    }

    for (uint8_t kind = 0; kind <= uint8_t(Request::Kind::SetFill); ++kind) {
        RoomSetup setup = quickSetup(Mode(kind % 4));
        setup.warmUp = kind % 3 == 0;
        Seed fight;
        fight.enter(0, "/new", {.setup = setup}).add(Action::Invite, 0).enter(1, "/room/", {});
        for (int turn = 0; turn < (kind == uint8_t(Request::Kind::Vote) ? 40 : 4); ++turn) {
            fight.say(uint8_t(turn % 2), someControls(random), 100ms);
        }
        seeds.push_back(fight.say(0, Request{Request::Kind(kind), 1}, 100ms).script);
    }
    return seeds;
}

} // namespace kb
