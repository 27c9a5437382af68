// Snapshots that carry inputs, which the client steps, and the way back to states.

#include "sim/fields.h"
#include "support/checks.h"
#include "support/party.h"
#include "wire/steps.h"

using namespace kb;

namespace {

// Keeps what the room had on each tick, and holds the client's sure worlds against that.
struct Witness : ClientObserver {
    explicit Witness(Party& party)
    {
        party.network.afterServerTick = [&] {
            truth[party.room().world().tick.count] = party.room().world();
            std::ranges::copy_if(party.room().lastEvents(), std::back_inserter(trueEvents),
                                 [](const Event& each) { return each.kind != Event::Kind::Shot; });
        };
    }
    void onState(const State& state) override
    {
        if (const auto known = truth.find(state.world.tick.count); known != truth.end()) {
            ++(known->second == state.world ? right : wrong);
            events.insert(events.end(), state.events.begin(), state.events.end());
        }
    }

    std::map<uint32_t, World> truth;
    Events trueEvents;
    Events events;
    int right = 0;
    int wrong = 0;
};

int64_t bytesDownIn(Time span, Party& party, const Member& member)
{
    const int64_t before = member.tally().bytesDown;
    party.run(span);
    return member.tally().bytesDown - before;
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void steppedWorldsAndEventsAreTheServersOwn()
    {
        for (const bool byLane : {false, true}) {
            Party party(flatArena(), {6, 6});
            party.network.offersLanes = byLane;
            const Member& member = party.join("rtt=120,jitter=20,loss=5", {});
            Witness witness(party);
            member.client().observe(witness);
            member.hands->script = slalom;
            party.run(20s);
            Random random{3};
            member.client().requestTuning(randomTuning(random));
            party.run(10s);

            QVERIFY(witness.right > 500);
            QCOMPARE(witness.wrong, 0);
            QVERIFY(witness.events.size() > 20);
            QVERIFY(std::ranges::search(witness.trueEvents, witness.events));
            QCOMPARE(member.tally().desyncs, 0);
            QVERIFY(member.tally().ticksChecked > member.tally().ticksSeen * 98 / 100);
        }
    }

    void aClientThatStepsDifferentlyGoesBackToStatesAndNeverTrustsAWrongWorld()
    {
        for (const bool byLane : {false, true}) {
            for (const bool inspects : {false, true}) {
                Party party(flatArena(), {6, 6});
                party.network.offersLanes = byLane;
                const Member& member = party.join("home", {.inspect = {.ticks = inspects}});
                Witness witness(party);
                member.client().observe(witness);
                member.hands->script = slalom;
                party.warmUp();
                const int64_t asSteps = bytesDownIn(5s, party, member);
                QCOMPARE(member.tally().desyncs, 0);

                member.client().settings().skew = true;
                const int before = witness.right;
                const int64_t asStates = bytesDownIn(5s, party, member);
                QVERIFY(witness.right - before > 90);
                QCOMPARE(witness.wrong, 0);
                QVERIFY(member.tally().roundTrip.max() < 150);
                QVERIFY(asStates > asSteps * 3 / 2);
                const std::string field = member.tally().firstDesync.value().field;
                QVERIFY2(inspects ? field.starts_with("kart[") : field == "the checksum",
                         field.c_str());
            }
        }
    }

    void playGoesOnAfterAGapTooLongForSteps()
    {
        Party party(flatArena(), {6, 6});
        const Member& member = party.join("home", {});
        Witness witness(party);
        member.client().observe(witness);
        party.warmUp();
        const int wholeBefore = member.notes.fullStates;
        member.machine->frozenUntil = party.network.now() + 4s;
        party.run(6s);

        QCOMPARE(member.notes.fullStates, wholeBefore + 1);
        QCOMPARE(witness.wrong, 0);
        QCOMPARE(member.tally().reconnects, 0);
        QVERIFY(bytesDownIn(1s, party, member) < 700);
    }

    void stepsLeadToNoWorldThatAStateCouldNotHold()
    {
        World world{.karts = std::vector<Kart>(2)};
        QVERIFY(Steps{.checksum = checksumOf(world)}.leadTo(world));
        world.round.number = field::kMaxCount + 1;
        QVERIFY(!Steps{.checksum = checksumOf(world)}.leadTo(world));
    }

    void stepsThatAreCutShortOrTooLongAreRefused()
    {
        const World baseline{.karts = std::vector<Kart>(2)};
        Steps steps;
        steps.holdInputsOf(baseline);
        steps.last = baseline.tick + 1;
        steps.at(steps.last) = {
            steps.last, {{.steer = 5}, {}}, {{Command::Kind::Leave, FirstSeat}}};
        Bytes bytes;
        encodeSteps(steps, baseline.tick, bytes);

        Steps read;
        StateBits bits;
        const auto find = [&](ShortTick) { return &baseline; };
        QCOMPARE(decodeSteps(bytes, find, read, bits), Decoded::Fine);
        QVERIFY(read.at(read.last) == steps.at(steps.last));
        for (size_t size = 0; size < bytes.size(); ++size) {
            QCOMPARE(decodeSteps(ByteView(bytes).first(size), find, read, bits),
                     Decoded::Malformed);
        }
        bytes.push_back(0);
        QCOMPARE(decodeSteps(bytes, find, read, bits), Decoded::Malformed);
    }
};

QTEST_APPLESS_MAIN(StepsTest)
#include "steps_test.moc"
