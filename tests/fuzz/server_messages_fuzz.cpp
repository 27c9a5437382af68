// A server says anything at all to a real client, which predicts, draws, measures and records, with
// a bot at its controls. Whatever the client answers must be well formed.

#include "bots/bot.h"
#include "debugger.h"
#include "script.h"
#include "sim/step.h"
#include "support/decode.h"
#include "support/party.h"
#include "trace/recording/recorder.h"
#include "wire/sketch.h"
#include "yard.h"

namespace kb {
namespace {

constexpr size_t kLongestScript = 48;
constexpr Time kLongestRun{6};
constexpr int kParts = 6; // of a snapshot, that can be forged

// A step is an action, the pause after it, and bytes.
enum class Action : uint8_t {
    Send,
    Forge, // a snapshot that is sound on the wire, of a world that no server would reach
    HangUp,
    SetView,
    ForgeSteps,
    Count
};

// Sets one of a value's fields to anything in its range.
template <class Value>
void poke(Value& value, Step& step)
{
    int wanted = step.byte();
    const auto number = int32_t(step.word());
    visitFields(
        [&]<class Number>(const Field& field, Number& each) {
            each = wanted-- == 0 ? Number(std::clamp(number, field.min, field.max)) : each;
        },
        value);
}

// A mutation of packed bits seldom leaves them readable, and so seldom reaches the simulation.
Snapshot forged(World world, Step step)
{
    Feed feed;
    for (int ticks = 1 + step.byte() % 8; ticks > 0; --ticks) {
        feed.ticks.push_back({++world.tick, std::vector<Input>(world.karts.size())});
    }
    Events events;
    for (int pokes = 0; pokes < 32 && !step.rest.empty(); ++pokes) {
        const int part = step.byte() % kParts;
        const size_t index = step.byte() % world.karts.size();
        const auto entryOf = [&](auto& list, auto fresh) -> auto& {
            return index < list.size() ? list[index] : list.emplace_back(fresh);
        };
        if (part == 0) {
            poke(world.karts[index], step);
        } else if (part == 1) {
            poke(world.round, step);
        } else if (part == 2) {
            poke(entryOf(world.projectiles, Projectile{.owner = FirstSeat}), step);
        } else if (part == 3) {
            poke(entryOf(events, Event{.tick = world.tick}), step);
        } else if (part == 4) {
            poke(entryOf(feed.ticks[0].commands, Command{.seat = FirstSeat}), step);
        } else {
            Sample& sample = entryOf(feed.measurements.samples, Sample(world.tick, Seat(index)));
            const size_t series = step.byte() % kSeries.size();
            sample.steps[series] = int32_t(step.word());
        }
    }
    std::erase_if(events, [&](const Event& event) {
        return std::max(event.seat, event.other) >= world.endSeat();
    });
    for (Kart& kart : world.karts) {
        kart = kart.isSketch && isCrowd(world) ? sketchOf(kart) : kart;
    }
    Snapshot snapshot{.feed = encoded(feed)};
    if (seatsAreSound(world)) {
        encodeState(world, events, nullptr, snapshot.state);
    }
    return snapshot;
}

// Any inputs and commands at all, under the checksum that makes the client believe them.
Snapshot forgedSteps(const Replica& replica, Step& script)
{
    World world = replica.confirmed();
    Steps steps;
    steps.holdInputsOf(world);
    Events events;
    for (int left = script.byte() % 8; left >= 0; --left) {
        AppliedTick& applied = steps.at(world.tick + 1) = steps.at(world.tick);
        poke(applied.inputs[script.byte() % applied.inputs.size()], script);
        applied.commands.assign(script.byte() % 3, {.seat = FirstSeat});
        for (Command& command : applied.commands) {
            poke(command, script);
            poke(command, script);
        }
        step(world, applied.inputs, applied.commands, *replica.arena(),
             replica.tunings().at(world.tick + 1), events);
    }
    steps.last = world.tick;
    steps.checksum = checksumOf(world);
    Snapshot snapshot{.isSteps = true};
    encodeSteps(steps, replica.confirmed().tick, snapshot.state);
    return snapshot;
}

class Scene : private Socket {
public:
    Scene()
    {
        m_client.observe(m_notes);
        m_client.observe(m_recorder);
        run({});
    }

    void play(Step step)
    {
        const auto action = Action(step.byte() % uint8_t(Action::Count));
        const Time pause = step.pause();
        if (action == Action::Send) {
            const std::optional<ServerMessage> message = decodeServerMessage(step.rest);
            expect(!message || decodeServerMessage(encoded(*message)) == message,
                   "a message that was read survives being written");
            const bool onLane = message && fitsLane(*message) && m_client.tally().frames % 2 == 1;
            tell(newsOf(step.rest, onLane ? Delivery::Datagram : Delivery::Reliable));
        } else if (action == Action::Forge && m_client.replica()) {
            tell(forged(m_client.replica()->confirmed(), step));
        } else if (action == Action::ForgeSteps && m_client.replica() &&
                   !isCrowd(m_client.replica()->confirmed())) {
            tell(forgedSteps(*m_client.replica(), step));
        } else if (action == Action::HangUp) {
            tell(Closure{step.byte() % 2 == 0, "it hung up"});
        } else if (action == Action::SetView) {
            m_client.settings().view = View(step.byte() % 3);
        }
        run(std::min(pause, kLongestRun - m_now));
    }

    // True if the client is still in a match.
    bool finish()
    {
        m_recorder.file();
        examine(m_notes.log);
        return m_client.replica() && m_client.standing().status != Status::Ended;
    }

private:
    void open(const std::string& /*path*/, SocketListener& listener, Time /*now*/) override
    {
        m_listener = &listener;
        m_opening = true;
    }
    void send(ByteView bytes, Delivery /*delivery*/, Time /*now*/) override
    {
        expect(decodeClientMessage(bytes).has_value(), "the client's messages decode");
    }
    void openLane(const LaneOffer& /*offer*/, Time /*now*/) override {}
    void close(Time /*now*/) override { m_listener = nullptr; }

    void tell(const Snapshot& snapshot)
    {
        tell(newsOf(encoded(ServerMessage(snapshot)), Delivery::Reliable));
    }
    void tell(const SocketNews& news)
    {
        if (m_listener) {
            m_listener->hear(news, m_now);
        }
    }

    void run(Time span)
    {
        const Time end = m_now + std::max(span, Time{});
        while (true) {
            m_client.advance(m_bot, m_now);
            if (std::exchange(m_opening, false)) {
                tell(Opened{});
            }
            if (const Replica* replica = m_client.replica()) {
                replica->draw(m_now, m_frame);
            }
            if (m_now >= end) {
                return;
            }
            m_now = std::min(m_now + kTickTime, end);
        }
    }

    SocketListener* m_listener = nullptr;
    bool m_opening = false;
    Time m_now{};
    Bot m_bot{1};
    Notes m_notes;
    Recorder m_recorder;
    Frame m_frame;
    Client m_client{*this, {}, {.inspect = {true, true}}};
};

Bytes scriptOf(std::span<const ServerMessage> messages)
{
    Bytes script;
    for (const ServerMessage& message : messages) {
        const Time pause = fitsLane(message) ? 50ms : 0ms;
        appendStep(script, {uint8_t(Action::Send), pauseByte(pause)}, encoded(message));
    }
    return script;
}

// What a relay tells a peer, who then hears of a world that is not its own.
Bytes overheardAmongPeers()
{
    Party party(kYard, {.karts = 2, .fillTo = 0, .netcode = Netcode::Rollback});
    party.join("lan");
    RawPeer& peer = party.connect();
    peer.send(Hello{});
    while (!party.room().isRelaying()) {
        party.run(1ms);
    }
    const World start = party.room().world();
    const MatchEpoch epoch = party.room().getEpoch();
    peer.send(PeerInputs{.first = ShortTick(start.tick + 1),
                         .inputs = std::vector<Input>(12, kFullThrottle),
                         .acknowledged = ShortTick(start.tick),
                         .epoch = epoch});
    party.run(400ms);
    World other = start;
    ++other.karts[0].health;
    Evidence evidence{.epoch = epoch};
    encodeState(other, {}, nullptr, evidence.states.emplace_back());
    peer.messages.insert(peer.messages.end(),
                         {evidence, Checksum{.tick = start.tick + 100, .epoch = epoch}});
    return scriptOf(peer.messages);
}

// What a real server tells someone who joins a fight.
Bytes overheard(Mode mode, Time span, int karts = 4)
{
    Party party(kYard, {.karts = karts, .fillTo = karts, .mode = mode});
    const Member& host = party.join();
    party.warmUp();
    RawPeer& peer = party.connect();
    peer.send(Hello{.name = "Zoë", .inspect = {true, true}});
    peer.send(Controls{.first = ShortTick(party.room().world().tick + 3),
                       .ticks = {{kFullThrottle}},
                       .takesSteps = mode == Mode::FreeForAll});
    Random random{1};
    host.client().requestTuning(randomTuning(random));
    host.client().ask(Say{"Hello"});
    party.run(span);
    return scriptOf(peer.messages);
}

} // namespace

bool tryInput(ByteView input)
{
    Scene scene;
    for (const Step& step : stepsOf(input, kLongestScript)) {
        scene.play(step);
    }
    return scene.finish();
}

std::vector<Bytes> seedInputs()
{
    std::vector<Bytes> seeds{overheard(Mode::FreeForAll, 1500ms),
                             overheard(Mode::TeamBattle, 500ms, 16), overheardAmongPeers()};
    for (const Mode mode :
         {Mode::FreeForAll, Mode::TeamBattle, Mode::LastKart, Mode::CaptureTheFlag}) {
        Bytes& script = seeds.emplace_back(overheard(mode, 200ms));
        appendStep(script, {uint8_t(Action::SetView), 0, uint8_t(mode)});
        appendStep(script, {uint8_t(Action::ForgeSteps), pauseByte(50ms), 1},
                   Bytes{0, 0, 9, 0, 0, 0, 0, 2, 0, 0, 0, 1, 3, 1, 0, 0, 0, 2, 1, 0, 0, 0});
        for (uint8_t part = 0; part < kParts; ++part) {
            appendStep(script, {uint8_t(Action::Forge), pauseByte(50ms), 2},
                       Bytes{part, 0, 0, 1, 0, 0, 0, 0, 1, 14, 2, 0, 0, 0});
        }
    }
    return seeds;
}

} // namespace kb
