// Scenario files and the fault simulator, through the lab's command line.

#include "shell/files.h"
#include "support/checks.h"
#include "support/programs.h"

#include <QDir>
#include <QTemporaryDir>

using namespace kb;

class SimulateTest : public QObject {
    Q_OBJECT

    QString writeScenario(const QByteArray& text) const
    {
        const QString path = m_directory.filePath("scenario.toml");
        writeFile(path, text);
        return path;
    }

    QTemporaryDir m_directory;

private slots:
    void storedScenarioKeepsEveryInvariant_data()
    {
        QTest::addColumn<QString>("path");
        const QFileInfoList files = QDir(sourcePath("tests/scenarios")).entryInfoList({"*.toml"});
        QVERIFY(!files.empty());
        for (const QFileInfo& file : files) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }

    void storedScenarioKeepsEveryInvariant()
    {
        QFETCH(QString, path);
        Program match("kartbattle-lab", {"match", "--scenario", path, "--json"});
        QVERIFY2(match.finish() == 0,
                 qPrintable(match.errors + match.json()["violation"].toString()));
        const QString text = QString::fromStdString(readFile(path, 1 << 20));
        QCOMPARE(match.json()["applied_event_count"].toInt(), text.count("[[event]]"));
        QCOMPARE(match.json()["lost_seats"].toInt() > 0, text.contains("\"kick\""));
    }

    void eventsTakeEffectAndOptionsOverrideTheFile()
    {
        const QString path = writeScenario(R"(format = 1
            match = {karts = 5, seconds = 1, reconnect_timeout = 2}
            event = [{time = 99, action = "join"},
                     {time = 1, action = "disconnect", client = 1},
                     {time = 1, action = "outage", client = 2, duration = 30},
                     {time = 2, action = "set_link", value = "rtt=400"}])");
        Program match("kartbattle-lab",
                      {"match", "--scenario", path, "--karts", "3", "--seconds", "12", "--json"});
        QCOMPARE(match.finish(), 0);
        QCOMPARE(match.json()["karts"], 3);
        QCOMPARE(match.json()["seconds"], 12);
        QCOMPARE(match.json()["applied_event_count"], 3);
        QCOMPARE(match.json()["reconnects"], 1);
        QCOMPARE(match.json()["lost_seats"], 1);
        VERIFY_WITHIN(match.json()["round_trip_ms"].toObject()["p50"].toDouble(), 390, 420);
    }

    void badScenarioIsRefusedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const auto addEvent = [](const char* name, const QByteArray& keys, const char* expected) {
            QTest::newRow(name) << "format = 1\n[[event]]\ntime = 1\n" + keys << expected;
        };
        addEvent("syntax", "action = outage", ":4: ");
        addEvent("action", "action = 'outgae'",
                 ":4: unknown name 'outgae'; did you mean 'outage'?");
        addEvent("missing key", "action = 'outage'", ":2: the event's 'duration' is missing");
        addEvent("extra key", "action = 'join'\nduration = 1",
                 ":5: action 'join' takes no 'duration'");
        addEvent("client", "action = 'leave'\nclient = 6",
                 ":5: client must be a number from 0 to 5");
        addEvent("duration", "action = 'stall'\nduration = -1", ":5: duration must be a number");
        addEvent("arena", "action = 'set_arena'\nvalue = 'moon'", ":5: ");
        addEvent("link", "action = 'set_link'\nvalue = 'rtt=x'", ":5: link: rtt must be");
        QTest::newRow("empty") << QByteArray() << ":1: the file is empty";
        QTest::newRow("format") << QByteArray("format = 2") << ":1: format 2 needs a newer";
        QTest::newRow("table") << QByteArray("\n[event]\ntime = 1") << ":2: each event must be";
        QTest::newRow("peers") << QByteArray("[match]\nnetcode = 'lockstep'\nkarts = 5")
                               << ":1: peers are at most 4";
    }

    void badScenarioIsRefusedWithItsLine()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        Program match("kartbattle-lab", {"match", "--scenario", writeScenario(text)});
        QCOMPARE(match.finish(), 2);
        VERIFY_CONTAINS(match.errors, "scenario.toml" + expected);
    }

    void failurePrintsItsSeedAndWritesAMinimizedScenario()
    {
        Program simulate("kartbattle-lab", {"simulate", "--seed", "7", "--runs", "1", "--skew",
                                            "--output", m_directory.path(), "--json"});
        QCOMPARE(simulate.finish(), 1);
        QCOMPARE(simulate.json()["run_count"], 1);
        QCOMPARE(simulate.json()["failure_count"], 1);
        QVERIFY(simulate.json()["simulated_seconds"].toDouble() > 3);
        VERIFY_CONTAINS(simulate.errors, "seed 7: desync");

        const QString path = m_directory.filePath("seed-7.toml");
        const std::string text = readFile(path, 1 << 20);
        VERIFY_CONTAINS(text, "skew = true");
        QVERIFY2(!text.contains("[[event]]") && !text.contains("link"), text.c_str());
        Program match("kartbattle-lab", {"match", "--scenario", path, "--json"});
        QCOMPARE(match.finish(), 1);
        VERIFY_CONTAINS(text, match.json()["violation"].toString("none"));
    }

    void peerMatchThatADesyncEndsReportsTheTimePlayed()
    {
        Program match("kartbattle-lab",
                      {"match", "--netcode", "rollback", "--skew", "--seconds", "30", "--json"});
        QCOMPARE(match.finish(), 1);
        VERIFY_WITHIN(match.json()["seconds"].toDouble(), 3, 6);
    }
};

QTEST_GUILESS_MAIN(SimulateTest)
#include "simulate_test.moc"
