#include "shell/files.h"
#include "support/checks.h"
#include "support/programs.h"
#include "trace/recording/recorder.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace kb;

class LabTest : public QObject {
    Q_OBJECT

private slots:
    void matchReportsEveryKeyAndItsRecordingVerifies()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("match.kbr");
        Program match("kartbattle-lab", {"match", "--seconds", "15", "--link", "wifi",
                                         "--transport", "ws", "--record", file, "--json"});
        QCOMPARE(match.finish(), 0);
        for (const QString& key : QString("seconds karts distance_m shots hits eliminations "
                                          "desyncs checked_fraction reconnects lost_seats "
                                          "down_payload_Bps up_payload_Bps snaps underrun_fraction "
                                          "rounds_finished escapes longest_stuck_s "
                                          "hit_agreement false_hits contacts")
                                      .split(' ')) {
            QVERIFY2(match.json()[key].isDouble(), qPrintable(key));
        }
        for (const QString& key : QString("prediction_error_m correction_m remote_error_m "
                                          "interpolation_delay_ms input_lead_ms "
                                          "contact_gap_m contact_error_m")
                                      .split(' ')) {
            QCOMPARE(match.json()[key].toObject().keys(),
                     (QStringList{"max", "p50", "p95", "p99"}));
        }
        QVERIFY(match.json().value("first_desync").isNull());

        Program replay("kartbattle-lab",
                       {"replay", file, "--verify", "--csv", folder.filePath("a.csv"), "--json"});
        QCOMPARE(replay.finish(), 0);
        QCOMPARE(replay.json()["verified"], true);
        QCOMPARE(replay.json()["truncated"], false);
        VERIFY_WITHIN(replay.json()["ticks"].toInt(), 890, 1000);
        VERIFY_WITHIN(std::ranges::count(readFile(folder.filePath("a.csv"), 1 << 24), '\n'),
                      7 * 290, 7 * 340);

        QVERIFY(QFile::resize(file, QFile(file).size() / 2));
        Program cut("kartbattle-lab", {"replay", file, "--json"});
        QCOMPARE(cut.finish(), 0);
        QCOMPARE(cut.json()["truncated"], true);
        VERIFY_CONTAINS(cut.errors, "cut short");
    }

    void verifyFailsIfItChecksNoTick()
    {
        Party party;
        Recorder recorder; // without inspection it receives no inputs
        party.network.add({}, std::make_shared<Hands>()).client().observe(recorder);
        party.run(3s);
        const QTemporaryDir directory;
        const QString path = directory.filePath("no-inputs.kbr");
        writeFile(path, recorder.file());

        Program verify("kartbattle-lab", {"replay", path, "--verify", "--json"});
        QCOMPARE(verify.finish(), 1);
        QVERIFY(verify.json().value("verified").isNull());
        QCOMPARE(verify.json().value("checked_fraction"), 0);
        VERIFY_CONTAINS(verify.errors, "no tick was checked");
        QCOMPARE(Program("kartbattle-lab", {"replay", path}).finish(), 0);
    }

    void aPipeIsWrittenToAndNotReplaced()
    {
        const QTemporaryDir folder;
        const QString pipe = folder.filePath("pipe");
        QCOMPARE(Program("mkfifo", {pipe}).finish(), 0);
        Program reader("cat", {pipe});
        QCOMPARE(Program("kartbattle-lab",
                         {"replay", sourcePath("tests/fixtures/format-1.kbr"), "--csv", pipe})
                     .finish(),
                 0);
        QVERIFY(!QFileInfo(pipe).isFile());
        QCOMPARE(reader.finish(), 0);
        QVERIFY(reader.output.startsWith("tick,seat,player,"));
    }

    void skewIsCaughtWithItsTickAndField()
    {
        Program match("kartbattle-lab", {"match", "--seconds", "5", "--skew", "--json"});
        QCOMPARE(match.finish(), 1);
        const QJsonObject first = match.json()["first_desync"].toObject();
        VERIFY_WITHIN(first["tick"].toInt(), 1, 30);
        VERIFY_CONTAINS(first["field"].toString(), "kart[0].velocity");
    }

    void swarmPlaysRoomsOfItsOwnOnARealServer()
    {
        const RunningServer server;
        Program swarm("kartbattle-lab", {"swarm", server.address().toString(), "--rooms", "2",
                                         "--karts", "3", "--seconds", "4", "--inspect", "--json"});
        QCOMPARE(swarm.finish(), 0);
        QCOMPARE(swarm.errors, "playing\n");
        QVERIFY(swarm.json()["distance_m"].toDouble() > 0);
        QCOMPARE(swarm.json()["desyncs"], 0);
        VERIFY_WITHIN(swarm.json()["checked_fraction"].toDouble(), 0.95, 1);
    }

    void whatWasNotMeasuredIsNull()
    {
        const RunningServer server;
        Program swarm("kartbattle-lab", {"swarm", server.address().toString(), "--karts", "1",
                                         "--seconds", "0.5", "--json"});
        QCOMPARE(swarm.finish(), 0);
        QVERIFY(swarm.json().value("remote_error_m").isNull());

        // A crowd is told states, which only the inspection feed can check.
        Program crowd("kartbattle-lab", {"swarm", server.address().toString(), "--karts", "16",
                                         "--seconds", "0.5", "--json"});
        QCOMPARE(crowd.finish(), 0);
        QVERIFY(crowd.json().value("desyncs").isNull());
    }

    void tuningListsEveryParameter()
    {
        Program tuning("kartbattle-lab", {"tuning", "--json"});
        QCOMPARE(tuning.finish(), 0);
        const QJsonArray parameters = tuning.json()["parameters"].toArray();
        QCOMPARE(size_t(parameters.size()), kParameters.size());
        QCOMPARE(parameters[0].toObject().keys(),
                 (QStringList{"default", "help", "max", "min", "name", "unit", "value"}));
    }

    void theDocsTableIsTheOneThatTheParametersGive()
    {
        Program table("kartbattle-lab", {"tuning", "--markdown"});
        QCOMPARE(table.finish(), 0);
        QVERIFY(table.output.count('\n') > std::ssize(kParameters));
        QVERIFY(asText(readFile(sourcePath("docs/parameters.md"), 1 << 20)).endsWith(table.output));
    }

    void handlingGivesEveryFigureAndAimsForOne()
    {
        Program sheet("kartbattle-lab", {"handling", "--tuning", "heavy", "--json"});
        QCOMPARE(sheet.finish(), 0);
        QCOMPARE(sheet.json().keys(),
                 (QStringList{"braking_distance_m", "drift_angle_deg", "jump_distance_m",
                              "time_to_top_speed_s", "top_speed_mps", "turn_radius_m"}));
        Program aim("kartbattle-lab", {"handling", "--aim", "top_speed_mps", "--at", "15", "--by",
                                       "air.drag", "--json"});
        QCOMPARE(aim.finish(), 0);
        VERIFY_WITHIN(aim.json()["air.drag"].toDouble(), 10.1, 10.3);
    }

    void badUsageIsOneClearLine_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("complaint");
        for (const auto& [arguments, complaint] :
             std::initializer_list<std::pair<QString, QString>>{
                 {"race", "'race' is not a command"},
                 {"match --karts 99", "--karts must be a whole number from 1 to 64, not '99'"},
                 {"match --seconds nan", "--seconds must be a number"},
                 {"match --speed 3", "Unknown option 'speed'"},
                 {"match --view far", "--view must be interpolate or predict or blend"},
                 {"match --arena moon", "moon: no such arena or file"},
                 {"match --record /no/such/folder/a.kbr", "its folder does not exist"},
                 {"match --mode race", "--mode must be ffa or teams or last or ctf"},
                 {"handling --tuning icy", "the presets are drifty, heavy, low-gravity, standard"},
                 {"handling --aim top_speed_mps", "--aim, --at and --by go together"},
                 {"swarm", "URL is missing"},
                 {"replay /dev/null", "not a KartBattle recording"},
                 {"tuning /dev/zero", "larger than the limit"}}) {
            QTest::newRow(qPrintable(arguments)) << arguments << complaint;
        }
    }

    void badUsageIsOneClearLine()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, complaint);
        Program lab("kartbattle-lab", arguments.split(' '));
        QCOMPARE(lab.finish(), 2);
        VERIFY_CONTAINS(lab.errors, complaint);
        QCOMPARE(lab.errors.count('\n'), 1);
        QCOMPARE(lab.output, "");
    }
};

QTEST_GUILESS_MAIN(LabTest)
#include "lab_test.moc"
