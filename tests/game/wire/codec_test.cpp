#include "shell/files.h"
#include "sim/compare.h"
#include "sim/fields.h"
#include "support/checks.h"
#include "support/decode.h"
#include "support/sandbox.h"
#include "wire/messages.h"
#include "wire/sketch.h"

using namespace kb;

namespace {

// Eight karts drive at one point beside a wall, firing everything.
Sandbox pileUp()
{
    Sandbox box(loadArena("stadium")->source, 8);
    box.world.tick = {0xffffff80};
    for (int seat = 0; seat < 8; ++seat) {
        const float heading = float(seat) * kPi / 4;
        Kart& kart = box.place(seat, Vec3{-29, 0, 12} - forwardOf(heading) * 6, heading, 12);
        kart.protectionTicks = 40; // so that they meet before a blast parts them
        kart.item = Item::Rockets;
        kart.ammo = 3;
        kart.shots = kSerialWrap - 2;
        kart.life = kLifeWrap - 1;
    }
    return box;
}

void stir(Sandbox& box, Random& random)
{
    box.inputs[random.below(8)] = randomInput(random);
    if (!box.world.projectiles.empty() && random.chance(0.2F)) {
        const Projectile& shot = box.world.projectiles.back();
        box.commands = {
            {Command::Kind::BulletHit, shot.owner, Seat((shot.owner + 1) % 8), shot.serial}};
    }
}

State throughTheWire(const World& world, const Events& events, const World* baseline)
{
    Bytes bytes;
    State state;
    encodeState(world, events, baseline, bytes);
    return decodeState(
               bytes, [&](ShortTick) { return baseline; }, state) == Decoded::Fine
               ? state
               : State{};
}

template <class Value>
Value randomValue(Random& random)
{
    Value value;
    visitFields(
        [&]<class Number>(const Field& field, Number& number) {
            const uint32_t span = uint32_t(field.max) - uint32_t(field.min);
            number = Number(
                int32_t(uint32_t(field.min) + uint32_t(random.next() % (uint64_t{span} + 1))));
        },
        value);
    return value;
}

std::vector<ClientMessage> clientMessages(Random& random)
{
    const TickInput tick{randomInput(random),
                         {View::Blend, random.below(2048), random.below(1024)}};
    return {
        Hello{.name = "Zoë", .token = Token{random.next(), 2, 3, 4}, .inspect = {true, false}},
        Hello{.setup = RoomSetup{12, 3, "arena", randomTuning(random), Mode::LastKart, false,
                                 Skill::Hard, true, true, Netcode::Lockstep},
              .colour = 11,
              .password = "open",
              .watch = true,
              .wantsLane = true},
        Request{Request::Kind::SetFill, random.below(256)},
        Say{"Hello"},
        EditedArena{"arena"},
        Controls{ShortTick(Tick{random.next()}),
                 {tick, {}, tick},
                 ShortTick(Tick{random.next()}),
                 true,
                 {1, 2},
                 random.below(3),
                 uint16_t(random.next())},
        PeerInputs{ShortTick(Tick{random.next()}), {tick.input, tick.input, {}}, {}, {3}, 65535},
        Probe{random.below(Probe::kMostPadding)},
        Checksum{Seat(3), {random.next()}, uint64_t{random.next()} << 32U | random.next(), true},
        Evidence{Seat(1), {{1, 2}, {}, {3}}},
        Retune{randomTuning(random)},
        Inspect{false, true},
        Leave{}};
}

std::vector<ServerMessage> serverMessages(Random& random)
{
    const TuningChange change{random.next(), {random.next()}, randomTuning(random)};
    return {
        Farewell{Farewell::Reason::MatchEnded, "Bye"},
        Welcome{
            "ABC234", Seat(11), {1, 2, 3, random.next()}, 1200, "arena", change, Netcode::Rollback},
        Roster{{{Roster::Driver::Dropped, "Zoë", 11, true, true, 1}, {}},
               Seat(1),
               true,
               false,
               true,
               12,
               7,
               Skill::Easy,
               {"A", "B"},
               1,
               Netcode::Rollback},
        change,
        Chat{Seat(14), "Hello"},
        Snapshot{{{ShortTick(Tick{65535}), -random.below(5000)}, {ShortTick(Tick{1}), 7}},
                 3,
                 {9, 8, 7},
                 {},
                 uint8_t(random.next())},
        LaneOffer{"example.org", uint16_t(random.next()), "identity", Bytes(32, 7)},
        Probe{},
        Checksum{},
        Evidence{},
        Relayed{{{{random.next()}, {randomInput(random), {}}, {{Command::Kind::Leave, Seat(1)}}}},
                ShortTick(Tick{random.next()}),
                random.below(200) - 100,
                255,
                {4}}};
}

Bytes mangled(Bytes bytes, Random& random)
{
    for (int flips = 1 + random.below(4); flips > 0; --flips) {
        bytes[random.below(int(bytes.size()))] ^= uint8_t(1U << random.below(8));
    }
    return bytes;
}

} // namespace

class CodecTest : public QObject {
    Q_OBJECT

private slots:
    void eightTicksBackThroughTheWireReplayIdentically()
    {
        Sandbox box = pileUp();
        Random random{3};
        std::deque<std::pair<World, AppliedTick>> past;
        for (int tick = 0; tick < 400; ++tick) {
            stir(box, random);
            past.push_back({box.world, {box.world.tick + 1, box.inputs, box.commands}});
            box.tick();
            if (past.size() <= 8) {
                continue;
            }
            World world = throughTheWire(past[1].first, {}, &past[0].first).world;
            past.pop_front();
            QVERIFY(world == past.front().first);
            Events events;
            for (const auto& [before, applied] : past) {
                step(world, applied.inputs, applied.commands, *box.arena, box.tuning, events);
            }
            QCOMPARE(firstDifference(world, box.world).value_or(Difference{}).field, "");
        }
        VERIFY_WITHIN(box.count(Event::Kind::Bump), 8, 1000);
        VERIFY_WITHIN(box.count(Event::Kind::Blast), 8, 24);
        QVERIFY(box.count(Event::Kind::Elimination) > 0);
    }

    void aDeltaIsLosslessOverAnyGap()
    {
        Sandbox box = pileUp();
        Random random{4};
        for (const int gap : {1, 3, 3, 7, 40, 300, kOldestBaseline, kOldestBaseline + 1}) {
            const World baseline = box.world;
            box.events.clear();
            for (int tick = 0; tick < gap; ++tick) {
                stir(box, random);
                box.tick();
            }
            const State state = throughTheWire(box.world, box.events, &baseline);
            QVERIFY(state.world == box.world && state.events == box.events);
            QCOMPARE(state.bits.full, gap > kOldestBaseline);
        }
    }

    void anyValuesInRangeSurviveAgainstAnyBaseline()
    {
        Random random{5};
        const auto randomWorld = [&](uint32_t tick) {
            World world{{tick}, randomValue<Round>(random)};
            for (int index = 0; index < kMaxSeats; ++index) {
                const auto kart = randomValue<Kart>(random);
                world.karts.push_back(kart.isSketch ? sketchOf(kart) : kart);
                world.projectiles.push_back(randomValue<Projectile>(random));
            }
            while (world.pads.size() < kMaxPads) {
                world.pads.push_back(randomValue<PadState>(random));
            }
            return world;
        };
        for (int trial = 0; trial < 200; ++trial) {
            const World baseline = randomWorld(10);
            const World world = randomWorld(10 + random.below(1000));
            QVERIFY(throughTheWire(world, {}, &baseline).world == world);
        }
    }

    // A field left out of its list would be neither sent nor hashed.
    void theFieldListsAreComplete()
    {
        const auto listedBytes = [](const auto& value) {
            size_t bytes = 0;
            visitFields([&](const Field&, auto number) { bytes += sizeof number; }, value);
            return bytes;
        };
        constexpr size_t kPadding = 2 + 3; // after the flags of its input, and its own
        QCOMPARE(listedBytes(Kart{}) + kPadding, sizeof(Kart));
        QCOMPARE(listedBytes(Projectile{}), sizeof(Projectile));
        QCOMPARE(listedBytes(Round{}), sizeof(Round));
        QCOMPARE(listedBytes(Command{}), sizeof(Command));
        QCOMPARE(listedBytes(Event{}) + sizeof(Tick), sizeof(Event));
    }

    void messagesSurviveAndNoPartOfOneIsTakenForWhole()
    {
        Random random{6};
        const auto check = [](const auto& message, auto decode) {
            Bytes bytes = encoded(message);
            QVERIFY(decode(bytes) == message);
            for (size_t size = 0; size < bytes.size(); ++size) {
                QVERIFY(!decode(ByteView(bytes).first(size)));
            }
            bytes.push_back(0);
            QVERIFY(!decode(bytes));
        };
        for (int trial = 0; trial < 20; ++trial) {
            for (const ClientMessage& message : clientMessages(random)) {
                check(message, decodeClientMessage);
            }
            for (const ServerMessage& message : serverMessages(random)) {
                check(message, decodeServerMessage);
            }
        }
    }

    void theFeedSurvives()
    {
        Random random{7};
        Feed feed{{{{0xffffffff}, {randomInput(random), {}}, {randomValue<Command>(random)}},
                   {{0}, {{}, randomInput(random)}, {}}}};
        feed.measurements.samples.emplace_back(Tick{9}, Seat(3)).set(Series::InputLead, -12.5F);
        feed.measurements.corrections.push_back({{9},
                                                 {6},
                                                 Seat(3),
                                                 Cause::Hit,
                                                 Seat(1),
                                                 Weapon::Rocket,
                                                 99,
                                                 "spin",
                                                 randomValue<Kart>(random),
                                                 randomValue<Kart>(random)});
        QVERIFY(decodeFeed(encoded(feed)) == feed);
    }

    // The sanitize preset is what makes this one bite.
    void mangledBytesAreRefusedOrStillSafeToUse()
    {
        Random random{8};
        Sandbox box = pileUp();
        box.drive({.fire = true}, 0.3F);
        const World baseline = box.world;
        box.run(0.05F);
        Bytes delta;
        encodeState(box.world, box.events, &baseline, delta);
        int refused = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const auto client =
                decodeClientMessage(mangled(encoded(clientMessages(random)[trial % 6]), random));
            const auto server =
                decodeServerMessage(mangled(encoded(serverMessages(random)[trial % 5]), random));
            QVERIFY(!client || decodeClientMessage(encoded(*client)) == client);
            QVERIFY(!server || decodeServerMessage(encoded(*server)) == server);
            State state;
            if (decodeState(
                    mangled(delta, random), [&](ShortTick) { return &baseline; }, state) !=
                Decoded::Fine) {
                ++refused;
            } else if (state.world.karts.size() == baseline.karts.size()) {
                step(state.world, box.inputs, {}, *box.arena, box.tuning, state.events);
            }
        }
        VERIFY_WITHIN(refused, 200, 1999);
    }
};

QTEST_APPLESS_MAIN(CodecTest)
#include "codec_test.moc"
