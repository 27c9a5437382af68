#include "support/checks.h"
#include "support/party.h"

using namespace kb;

namespace {

// Inputs on time but not too early, exact predictions, and always a snapshot to draw toward.
void verifyNormal(Party& party, const Member& member)
{
    member.client().resetTally();
    party.run(3s);
    const Tally tally = member.tally();
    QCOMPARE(member.standing().status, Status::Playing);
    VERIFY_WITHIN(tally.frames, 170, 190);
    QCOMPARE(tally.lateInputs, 0);
    QCOMPARE(tally.underruns, 0);
    QCOMPARE(tally.predictionError.max(), 0.0F);
    VERIFY_WITHIN(tally.inputLead.percentile(50), 16, 60);
    VERIFY_WITHIN(tally.interpolationDelay.percentile(50), 60, 120);
}

void addSpans()
{
    QTest::addColumn<int>("milliseconds");
    for (const int milliseconds : {80, 150, 400, 1500, 4000, 12000}) {
        QTest::addRow("%d ms", milliseconds) << milliseconds;
    }
}

} // namespace

class TimeTest : public QObject {
    Q_OBJECT

private slots:
    void aFrozenClientIsNormalWithinTwoSeconds_data() { addSpans(); }

    void aFrozenClientIsNormalWithinTwoSeconds()
    {
        QFETCH(int, milliseconds);
        Party party;
        const Member& member = party.join();
        member.hands->script = slalom;
        party.warmUp();
        member.machine->frozenUntil = party.network.now() + fromMilliseconds(milliseconds);
        party.run(fromMilliseconds(milliseconds) + 2s);
        const TraceLog& log = member.notes.log;
        VERIFY_WITHIN(log.summarise(member.seat(), Series::ReplayedTicks, *log.extent())->max, 0,
                      kLongestPrediction);
        verifyNormal(party, member);
    }

    void aFrozenServerIsNormalWithinTwoSeconds_data() { addSpans(); }

    void aFrozenServerIsNormalWithinTwoSeconds()
    {
        QFETCH(int, milliseconds);
        Party party;
        const Member& member = party.join();
        member.hands->script = slalom;
        party.warmUp();
        const Tick frozenAt = party.room().world().tick;
        party.network.freezeServer(fromMilliseconds(milliseconds));
        party.run(fromMilliseconds(milliseconds + 5));
        VERIFY_WITHIN(party.room().world().tick - frozenAt, 1, 8);
        VERIFY_WITHIN(member.replica().predicted().tick - frozenAt, 0, kLongestPrediction);
        party.run(2s);
        verifyNormal(party, member);
    }

    void aLinkThatChangesIsFollowed()
    {
        Party party;
        const Member& member = party.join("lan");
        member.hands->script = slalom;
        party.warmUp();
        for (const char* link : {"rtt=300,jitter=10", "rtt=40", "home"}) {
            member.machine->player.link().setProfile(linkNamed(link));
            party.run(4s);
            verifyNormal(party, member);
        }
    }

    void marginsGrowWithJitter()
    {
        Party party;
        const Member& calm = party.join("rtt=120");
        const Member& jittery = party.join("rtt=120,jitter=40");
        party.warmUp();
        party.run(20s);
        QVERIFY(jittery.tally().inputLead.percentile(50) >
                calm.tally().inputLead.percentile(50) + 30);
        QVERIFY(jittery.tally().interpolationDelay.percentile(50) >
                calm.tally().interpolationDelay.percentile(50) + 40);
        VERIFY_WITHIN(jittery.tally().lateInputs, 0, 3);
        VERIFY_WITHIN(jittery.tally().underruns, 0, 1);
    }

    void aClockHalfAPercentOffKeepsItsLeadForHalfAnHour()
    {
        Party party;
        const Member& fast = party.join("home", {});
        const Member& slow = party.join("home", {});
        fast.machine->clockRate = 1.005;
        slow.machine->clockRate = 0.995;
        party.warmUp();
        party.run(30min);
        for (const Member* member : {&fast, &slow}) {
            const Tally tally = member->tally();
            QCOMPARE(tally.lateInputs, 0);
            VERIFY_WITHIN(tally.inputLead.percentile(50), 17, 50);
            VERIFY_WITHIN(tally.inputLead.max(), 17, 90);
            QCOMPARE(tally.underruns, 0);
        }
    }

    // The 32-bit tick, its sign, its 16 bits on the wire, the press counters and the shots'
    // serials.
    void countersWrapWithoutASpike()
    {
        for (const uint32_t wrap : {0U, 0x80000000U, 0x10000U}) {
            RoomSetup setup{2, 0};
            setup.tuning["blaster.interval"] = 0.08F;
            Party party(flatArena(), setup, Tick{wrap} - 6 * kTickRate);
            const Member& member = party.join();
            member.hands->script = [presses = 0](const Sight& sight) mutable {
                Input input = slalom(sight);
                if (sight.own().blasterTicks <= 1) {
                    countPress(presses);
                }
                input.firePresses = presses;
                return input;
            };
            party.warmUp();
            party.run(wrap == 0 ? 100s : 10s);
            const Tally tally = member.tally();
            QVERIFY(party.room().world().tick > Tick{wrap});
            QVERIFY(tally.shots > (wrap == 0 ? kSerialWrap : 100));
            QCOMPARE(tally.predictionError.max(), 0.0F);
            QCOMPARE(std::tuple(tally.desyncs, tally.lateInputs, tally.underruns,
                                tally.ticksSeen - tally.ticksChecked),
                     std::tuple(0, 0, 0, 0));
            QCOMPARE(member.notes.fullStates, 1);
        }
    }
};

QTEST_APPLESS_MAIN(TimeTest)
#include "time_test.moc"
