// Every kind of message, with every field drawn from its whole range, comes back as it was sent.

#include "sim/fields.h"
#include "support/checks.h"
#include "support/sandbox.h"
#include "wire/messages.h"

using namespace kb;

namespace {

constexpr uint32_t kSeeds = 200;

struct Dice {
    // At one end or the other a quarter of the time.
    int32_t between(int32_t least, int32_t most)
    {
        if (random.chance(0.25F)) {
            return flag() ? least : most;
        }
        return int32_t(least + random.next() % (int64_t{most} - least + 1));
    }
    template <class Value>
    Value upTo(Value last)
    {
        return Value(between(0, int32_t(last)));
    }
    bool flag() { return random.chance(0.5F); }
    int32_t number() { return between(INT32_MIN, INT32_MAX) >> upTo(31); }
    MatchEpoch epoch() { return upTo<MatchEpoch>(UINT8_MAX); }
    Tick tick() { return {uint32_t(number())}; }
    Seat seat(Seat least = NoSeat) { return Seat(between(least, kMaxSeats - 1)); }
    Token token() { return {random.next(), random.next(), random.next(), random.next()}; }

    template <class Number>
    std::optional<Number> perhaps()
    {
        return flag() ? std::optional(Number(random.next())) : std::nullopt;
    }
    template <class Make>
    auto list(size_t least, size_t most, Make make)
    {
        std::vector<decltype(make())> made(between(int32_t(least), int32_t(most)));
        std::ranges::generate(made, make);
        return made;
    }
    Bytes bytes(size_t most)
    {
        return list(0, most, [&] { return uint8_t(random.next()); });
    }
    std::string text(size_t most)
    {
        const Bytes letters = bytes(most);
        return {letters.begin(), letters.end()};
    }
    std::string arena() { return text(random.chance(0.05F) ? kMaxArenaBytes : 100); }

    template <class Value>
    Value fields()
    {
        Value value;
        visitFields(
            [&]<class Number>(const Field& field, Number& each) {
                each = Number(between(field.min, field.max));
            },
            value);
        return value;
    }

    Random random;
};

Hello someHello(Dice& dice)
{
    const int karts = dice.between(1, kMaxKarts);
    const RoomSetup setup{karts,
                          dice.upTo(karts),
                          dice.arena(),
                          randomTuning(dice.random),
                          dice.upTo(Mode::CaptureTheFlag),
                          dice.flag(),
                          dice.upTo(Skill::Hard),
                          dice.flag(),
                          dice.flag(),
                          dice.upTo(Netcode::Lockstep)};
    return {.name = dice.text(kMaxNameBytes),
            .token = dice.flag() ? std::optional(dice.token()) : std::nullopt,
            .setup = dice.flag() ? std::optional(setup) : std::nullopt,
            .inspect = {dice.flag(), dice.flag()},
            .colour = dice.between(-1, kColourCount - 1),
            .password = dice.text(kMaxNameBytes),
            .watch = dice.flag(),
            .wantsLane = dice.flag(),
            .epoch = dice.perhaps<MatchEpoch>()};
}

Controls someControls(Dice& dice)
{
    const auto tick = [&] {
        return TickInput{
            dice.fields<Input>(),
            {dice.upTo(View::Blend), dice.upTo(ViewClaim::kMostSteps), dice.upTo(kOldestBaseline)}};
    };
    const std::vector ticks = dice.list(1, kMaxInputsInMessage, tick);
    return {ShortTick(dice.tick()),
            ticks,
            ShortTick(dice.tick()),
            dice.flag(),
            dice.bytes(300),
            dice.upTo(int32_t(ticks.size()) - 1),
            dice.perhaps<uint16_t>(),
            dice.flag(),
            dice.epoch()};
}

Checksum someChecksum(Dice& dice)
{
    const uint64_t high = dice.random.next();
    return {dice.seat(FirstSeat), dice.tick(), high << 32U | dice.random.next(), dice.flag(),
            dice.epoch()};
}

Evidence someEvidence(Dice& dice)
{
    return {dice.seat(FirstSeat), dice.list(0, kMaxRelayedTicks, [&] { return dice.bytes(100); }),
            dice.epoch()};
}

std::vector<AppliedTick> someTicks(Dice& dice)
{
    Tick tick = dice.tick();
    return dice.list(0, 8, [&] {
        return AppliedTick{++tick, dice.list(0, kMaxSeats, [&] { return dice.fields<Input>(); }),
                           dice.list(0, 4, [&] { return dice.fields<Command>(); })};
    });
}

std::vector<ClientMessage> clientMessages(Dice& dice)
{
    return {
        someHello(dice),
        someControls(dice),
        Retune{randomTuning(dice.random)},
        Inspect{dice.flag(), dice.flag()},
        Leave{},
        Request{dice.upTo(Request::Kind::SetFill), dice.upTo(255)},
        Say{dice.text(kMaxTextBytes)},
        EditedArena{dice.arena()},
        Probe{dice.upTo(Probe::kMostPadding)},
        PeerInputs{ShortTick(dice.tick()),
                   dice.list(0, kMaxRelayedTicks, [&] { return dice.fields<Input>(); }),
                   ShortTick(dice.tick()), dice.bytes(300), dice.perhaps<uint16_t>(), dice.epoch()},
        someChecksum(dice),
        someEvidence(dice),
        MapChangeRequest{
            dice.flag() ? std::optional(dice.upTo(Mode::CaptureTheFlag)) : std::nullopt,
            dice.flag() ? std::optional(dice.upTo(int32_t(kMaxArenasOnOffer) - 1)) : std::nullopt}};
}

Roster someRoster(Dice& dice)
{
    constexpr int32_t kLastArena = kMaxArenasOnOffer - 1;
    const auto entry = [&] {
        return Roster::Entry{dice.upTo(Roster::Driver::Dropped),
                             dice.text(kMaxNameBytes),
                             dice.between(-1, kColourCount - 1),
                             dice.flag(),
                             dice.flag(),
                             dice.between(-1, kLastArena),
                             dice.upTo(kMaxSeats)};
    };
    const auto ban = [&] {
        return Roster::Ban{dice.upTo<uint8_t>(UINT8_MAX), dice.text(kMaxNameBytes)};
    };
    return {.seats = dice.list(0, kMaxSeats, entry),
            .host = dice.seat(),
            .inspectable = dice.flag(),
            .watched = dice.flag(),
            .locked = dice.flag(),
            .karts = dice.between(1, kMaxKarts),
            .fillTo = dice.upTo(kMaxKarts),
            .skill = dice.upTo(Skill::Hard),
            .arenas = dice.list(0, kMaxArenasOnOffer, [&] { return dice.text(kMaxNameBytes); }),
            .arena = dice.upTo(kLastArena),
            .netcode = dice.upTo(Netcode::Lockstep),
            .warmUpDeadline = dice.flag() ? std::optional(dice.tick()) : std::nullopt,
            .bans = dice.list(0, kMaxBans, ban)};
}

std::vector<ServerMessage> serverMessages(Dice& dice)
{
    constexpr int32_t kHourTicks = 3600 * kTickRate;
    const TuningChange change{dice.random.next(), dice.tick(), randomTuning(dice.random)};
    const std::string code = char('A' + dice.upTo(25)) + std::to_string(dice.random.next());
    const auto receipt = [&] { return Receipt{ShortTick(dice.tick()), dice.number()}; };
    return {Farewell{dice.upTo(Farewell::Reason::Elsewhere), dice.text(kMaxTextBytes)},
            Welcome{code, dice.seat(FirstSeat), dice.token(), dice.upTo(kHourTicks), dice.arena(),
                    change, dice.upTo(Netcode::Lockstep), dice.epoch()},
            someRoster(dice),
            change,
            Snapshot{dice.list(0, kMaxReceipts, receipt), dice.perhaps<uint16_t>(),
                     dice.bytes(2000), dice.bytes(300), dice.perhaps<uint8_t>(), dice.flag(),
                     dice.perhaps<MatchEpoch>()},
            Chat{dice.seat(), dice.text(kMaxTextBytes)},
            LaneOffer{dice.text(kMaxNameBytes), dice.upTo<uint16_t>(UINT16_MAX), dice.text(64),
                      dice.bytes(64)},
            Probe{dice.upTo(Probe::kMostPadding)},
            Relayed{someTicks(dice), ShortTick(dice.tick()), dice.number(),
                    dice.upTo<uint8_t>(UINT8_MAX), dice.bytes(300), dice.epoch()},
            someChecksum(dice),
            someEvidence(dice)};
}

Feed someFeed(Dice& dice)
{
    const auto sample = [&] {
        Sample made(dice.tick(), dice.seat());
        std::ranges::generate(made.steps,
                              [&] { return dice.flag() ? dice.number() : Sample::kMissing; });
        return made;
    };
    const auto correction = [&] {
        return Correction{dice.tick(),          dice.tick(),
                          dice.seat(FirstSeat), dice.upTo(Cause::Respawn),
                          dice.seat(),          dice.upTo(Weapon::Fall),
                          dice.number(),        dice.text(kMaxNameBytes),
                          dice.fields<Kart>(),  dice.fields<Kart>()};
    };
    return {someTicks(dice), {dice.list(0, 8, sample), dice.list(0, 4, correction)}};
}

// One decoder reads them all, so nothing of a message may be left in the next.
template <class Message>
void checkEachKind(std::vector<Message> (*make)(Dice&))
{
    Decoder<Message> decoder;
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
        Dice dice{{seed}};
        size_t kind = 0;
        const auto messages = make(dice);
        for (const auto& message : messages) {
            QCOMPARE(message.index(), kind);
            const Message* decoded = decoder.decode(encoded(message));
            QVERIFY2(decoded && *decoded == message,
                     qPrintable(QString("seed %1, kind %2").arg(seed).arg(kind)));
            ++kind;
        }
        // A new kind of message needs a place in the list.
        QCOMPARE(kind, std::variant_size_v<Message>);
    }
}

} // namespace

class RoundTripTest : public QObject {
    Q_OBJECT

private slots:
    void anyClientMessageSurvives() { checkEachKind(clientMessages); }

    void anyServerMessageSurvives() { checkEachKind(serverMessages); }

    void anyFeedSurvives()
    {
        for (uint32_t seed = 0; seed < kSeeds; ++seed) {
            Dice dice{{seed}};
            const Feed feed = someFeed(dice);
            QVERIFY2(decodeFeed(encoded(feed)) == feed, qPrintable(QString("seed %1").arg(seed)));
        }
    }
};

QTEST_APPLESS_MAIN(RoundTripTest)
#include "round_trip_test.moc"
