// What a dishonest server or player once broke a client with.

#include "net/frame.h"
#include "sim/fields.h"
#include "support/checks.h"
#include "support/sandbox.h"
#include "trace/diagnosis.h"

using namespace kb;

class ForgedTest : public QObject {
    Q_OBJECT

private slots:
    // One bit says that a command is the default one, whose seat is none.
    void noFeedHoldsACommandWithoutASeat()
    {
        const Bytes sound = encoded(Feed{{{{1}, {{}}, {{Command::Kind::Leave, FirstSeat}}}}});
        int commands = 0;
        for (Bytes bytes = sound; !bytes.empty(); bytes.pop_back()) {
            for (int last = 0; last < 256; ++last) {
                bytes.back() = uint8_t(last);
                const Feed feed = decodeFeed(bytes).value_or(Feed{});
                for (const AppliedTick& applied : feed.ticks) {
                    commands += int(applied.commands.size());
                    QCOMPARE(std::ranges::count(applied.commands, NoSeat, &Command::seat), 0);
                }
            }
        }
        QVERIFY(commands > 0);
    }

    void aKartAtTheEdgeOfTheWiresRangeStaysWithinIt()
    {
        Sandbox box;
        box.place(0, {0, 0, fromFixed(field::kMaxPosition)}, kPi, 20);
        box.tick();
        QCOMPARE(box.kart().motion.position.z, field::kMaxPosition);
    }

    void aShotIsDrawnBetweenSnapshotsThatAreMonthsApart()
    {
        const World before{.projectiles = {{.owner = FirstSeat, .reach = 1000}}};
        const World after{.tick = {1U << 24U}};
        std::vector<DrawnShot> shots;
        Bracket{before, after, {before.tick}}.addShots(FirstSeat, Shots::Bullets, shots);
        QCOMPARE(shots.size(), 1);
    }

    void aNegativeCountOfLateInputsIsNone()
    {
        Sample sample({9}, FirstSeat);
        sample.set(Series::RoundTrip, 900);
        sample.set(Series::LateInputs, -1e9F);
        TraceLog log(std::nullopt);
        log.add(Measurements{{sample}});
        VERIFY_CONTAINS(diagnose(log, *log.extent()).at(0).text, ": 0% of inputs late");
    }

    void anAbsurdCountOfReplayedTicksStillFindsItsCorrection()
    {
        Sample sample({200}, FirstSeat);
        sample.steps[size_t(Series::ReplayedTicks)] = INT32_MAX;
        TraceLog log(std::nullopt);
        log.add(Measurements{{sample}, {{.tick = {100}, .noticed = {100}, .seat = FirstSeat}}});
        QVERIFY(log.correctionBehind(FirstSeat, Series::PredictionError, sample.tick));
    }
};

QTEST_APPLESS_MAIN(ForgedTest)
#include "forged_test.moc"
