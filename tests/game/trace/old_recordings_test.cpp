// Recordings that predate the stored result and target still show both.

#include "shell/files.h"
#include "sim/rules.h"
#include "support/checks.h"
#include "trace/recording/recording.h"

using namespace kb;

class OldRecordingsTest : public QObject {
    Q_OBJECT

private slots:
    void oldRecordingsKeepTheirWinnerAndTarget_data()
    {
        QTest::addColumn<QString>("fileName");
        QTest::addColumn<QString>("expected");
        // As the release that wrote format 3 computes them. Never regenerate these files.
        QTest::newRow("format 1") << "format-1.kbr"
                                  << "results 0, slot -1, team -1, target 12, order 0 1 2";
        QTest::newRow("format 2")
            << "format-2.kbr"
            << "results 0, slot -1, team -1, target 3, order 0 1 2 3 4 5 6 7 8 9 10 11";
        QTest::newRow("format 3, 13 karts in teams")
            << "format-3.kbr"
            << "results 1, slot -1, team 0, target 2, order 4 11 8 0 1 2 3 6 7 10 12 5 9";
        QTest::newRow("format 3, free-for-all")
            << "format-3-ffa.kbr" << "results 1, slot 1, team -1, target 1, order 1 2 0";
    }

    void oldRecordingsKeepTheirWinnerAndTarget()
    {
        QFETCH(QString, fileName);
        QFETCH(QString, expected);
        const auto recording = loadRecording(sourcePath("tests/fixtures/" + fileName));
        World world; // the last on a results screen, or else the last
        for (Tick tick = recording->first(); tick <= recording->last(); ++tick) {
            for (const World& each : recording->stretchAt(tick).worlds) {
                if (each.tick == tick &&
                    (each.round.phase == Phase::Results || world.round.phase != Phase::Results)) {
                    world = each;
                }
            }
        }
        const Tuning& tuning = recording->stretchAt(world.tick).tunings.back().tuning;
        QStringList order;
        for (const Seat slot : standings(world)) {
            order << QString::number(slot);
        }
        QCOMPARE(QString("results %1, slot %2, team %3, target %4, order %5")
                     .arg(int(world.round.phase == Phase::Results))
                     .arg(leaderOf(world).seat)
                     .arg(leaderOf(world).team)
                     .arg(targetOf(world, tuning))
                     .arg(order.join(' ')),
                 expected);
    }
};

QTEST_APPLESS_MAIN(OldRecordingsTest)
#include "old_recordings_test.moc"
