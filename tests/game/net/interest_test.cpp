#include "support/checks.h"
#include "support/party.h"
#include "trace/lab_match.h"
#include "trace/recording/recorder.h"

#include "shell/files.h"

using namespace kb;

namespace {

// Holds each snapshot of one client against the server's world of that tick.
struct Comparer : ClientObserver {
    void onState(const State& state) override
    {
        const World& view = state.world;
        const World* truth = truths.find(view.tick);
        for (Seat seat{}; truth && seat < view.endSeat(); ++seat) {
            const Kart& shown = view.karts[seat];
            const Kart& kart = truth->karts[seat];
            const float away = distance(kart.position(), truth->karts[centre].position());
            wrong +=
                int(shown.isSketch ? std::tie(shown.state, shown.kills, shown.deaths, shown.team) !=
                                         std::tie(kart.state, kart.kills, kart.deaths, kart.team)
                                   : shown != kart);
            if (shown.isSketch && kart.onTrack() && truth->karts[centre].onTrack()) {
                ++sketches;
                nearestSketch = std::min(nearestSketch, away);
                worstAngle =
                    std::max(worstAngle, distance(shown.position(), kart.position()) / away);
            }
        }
    }

    TickRing<World, 256> truths;
    Seat centre{};
    int wrong = 0;
    int sketches = 0;
    float nearestSketch = 1e9F;
    float worstAngle = 0;
};

} // namespace

class InterestTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNearIsExactAndTheRestLooksRight_data()
    {
        QTest::addColumn<bool>("onLane");
        QTest::addColumn<bool>("watching");
        QTest::newRow("ws") << false << false;
        QTest::newRow("udp") << true << false;
        QTest::newRow("a watcher") << false << true;
    }

    void whatIsNearIsExactAndTheRestLooksRight()
    {
        QFETCH(bool, onLane);
        QFETCH(bool, watching);
        Party party(loadArena(kCrowdArena)->source,
                    {.karts = 64, .fillTo = 64, .spectators = true});
        party.network.offersLanes = onLane;
        party.next.watch = watching;
        const Member& member = party.join(onLane ? "wifi" : "home");
        member.hands->script = slalom;
        Comparer comparer;
        comparer.centre = watching ? Seat(9) : member.seat();
        member.client().follow(comparer.centre);
        party.warmUp();
        member.client().observe(comparer);
        party.network.afterServerTick = [&] {
            comparer.truths.claim(party.room().world().tick) = party.room().world();
        };
        party.run(15s);
        QCOMPARE(comparer.wrong, 0);
        QVERIFY(comparer.sketches > 5000);
        VERIFY_WITHIN(comparer.nearestSketch, 7, 40);
        VERIFY_WITHIN(comparer.worstAngle, 0, 0.02F); // radians: a degree
        VERIFY_WITHIN(member.tally().bytesDown / 15, 0, 10'000);
        QCOMPARE(member.tally().desyncs, 0);
    }

    void twentyKartsFitTheirBudgetAndAreStillChecked()
    {
        Recorder recorder;
        LabMatch match({.arena = loadArena(kStandardArena),
                        .karts = 20,
                        .link = linkNamed("home"),
                        .watcher = &recorder});
        match.play(15s);
        const Tally tally = match.tally();
        QCOMPARE(tally.desyncs, 0);
        VERIFY_WITHIN(tally.ticksChecked, tally.ticksSeen * 9 / 10, tally.ticksSeen - 1);
        VERIFY_WITHIN(tally.bytesDown / 20 / 15, 0, 5000);
        VERIFY_WITHIN(tally.predictionError.percentile(95), 0, 0.25F);
        const Recording::Verdict verdict = Recording(recorder.file(), "crowd").verify();
        QVERIFY(!verdict.desync && verdict.checkedTicks > 10 * kTickRate);
    }

    void aSkewIsCaughtInACrowd()
    {
        LabMatch match({.arena = loadArena(kStandardArena),
                        .karts = 16,
                        .link = linkNamed("home"),
                        .skew = true});
        match.play(3s);
        VERIFY_CONTAINS(match.tally().firstDesync.value().field, "kart[");
    }
};

QTEST_APPLESS_MAIN(InterestTest)
#include "interest_test.moc"
