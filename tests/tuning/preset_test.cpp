#include "shell/files.h"
#include "support/checks.h"
#include "support/sandbox.h"
#include "tuning/preset.h"

#include <QRegularExpression>

using namespace kb;

class PresetTest : public QObject {
    Q_OBJECT

private slots:
    void everyStandardValueIsInItsRangeAndNamedOnce()
    {
        for (size_t index = 0; index < kParameters.size(); ++index) {
            QVERIFY(kParameters[index].allows(kParameters[index].standard));
            QCOMPARE(findParameter(kParameters[index].name), index);
        }
    }

    void filesAsPeopleSaveThemGiveTheSameValues_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << QByteArray(
            "format = 1\n[engine]\nforce = 3000.0\n[tyres]\ngrip = 0.4\n");
        QTest::newRow("mark and CRLF")
            << QByteArray("\xef\xbb\xbf[engine]\r\nforce = 3000.0\r\n[tyres]\r\ngrip = 0.4\r\n");
        QTest::newRow("order, comments, integer")
            << QByteArray("# Mine\n[tyres]\ngrip = 0.4 # icy\n\n[engine]\n  force=3000");
        QTest::newRow("dotted") << QByteArray("engine.force = 3_000\ntyres.grip = 4e-1\n");
        QTest::newRow("inline") << QByteArray("engine = { force = 3000 }\n\"tyres.grip\" = 0.4\n");
    }

    void filesAsPeopleSaveThemGiveTheSameValues()
    {
        QFETCH(QByteArray, text);
        Tuning expected;
        expected["engine.force"] = 3000;
        expected["tyres.grip"] = 0.4F;
        QVERIFY(readPreset(text.toStdString(), "p.toml") == expected);
    }

    void anyValuesCanBeWrittenIntoAnyOfThem_data()
    {
        filesAsPeopleSaveThemGiveTheSameValues_data();
        QTest::newRow("empty") << QByteArray();
        QTest::newRow("empty tables") << QByteArray("tyres = {} # é\n[air]\n[engine] # last");
        QTest::newRow("mark and dotted") << QByteArray("\xef\xbb\xbf"
                                                       "air.drag=2 # thin\r\n");
        for (const QString& name : builtInPresets()) {
            QTest::newRow(qPrintable(name))
                << QByteArray::fromStdString(readFile(presetPath(name), kMaxPresetBytes));
        }
    }

    void anyValuesCanBeWrittenIntoAnyOfThem()
    {
        QFETCH(QByteArray, text);
        const auto commentsIn = [](const std::string& file) {
            QStringList comments;
            for (const auto& match : QRegularExpression("#[^\r\n]*").globalMatch(asText(file))) {
                comments << match.captured();
            }
            return comments;
        };
        std::string file = text.toStdString();
        QCOMPARE(rewritePreset(file, readPreset(file, "p"), "p"), file);
        Random random{11};
        for (int save = 0; save < 20; ++save) {
            const Tuning tuning = randomTuning(random);
            file = rewritePreset(save % 2 == 0 ? text.toStdString() : file, tuning, "p");
            QVERIFY2(readPreset(file, "p") == tuning, file.c_str());
            QCOMPARE(commentsIn(file), commentsIn(text.toStdString()));
            QCOMPARE(asText(file).count("\r\n"),
                     text.contains('\r') ? asText(file).count('\n') : 0);
        }
    }

    void savingTouchesOnlyWhatChanged()
    {
        Tuning tuning;
        tuning["engine.force"] = 3000;
        tuning["tyres.grip"] = 1.1F;
        tuning["tyres.peak_slip"] = 9;
        tuning["air.drag"] = 3;
        QCOMPARE(rewritePreset("[tyres]\ngrip   = 2e0 # icy\n\n# Power\n[engine]\nforce = 3_000\n",
                               tuning, "p"),
                 "[tyres]\ngrip   = 1.1 # icy\npeak_slip = 9\n\n# Power\n[engine]\nforce = "
                 "3_000\n\n[air]\ndrag = 3\n");
    }

    void savingOverAnotherPresetKeepsTheCommentsOfBoth()
    {
        QCOMPARE(withCommentsOf("# Ours\r\nair.drag = 2 # thin # air\n# Both",
                                "# Both\nair.drag = 3 # theirs"),
                 "# Both\nair.drag = 3 # theirs\n# Ours\n# thin # air\n");
    }

    void mistakesAreNamedWithTheirLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("unknown")
            << "[engine]\nforse = 1"
            << "p.toml:2: unknown name 'engine.forse'; did you mean 'engine.force'?";
        QTest::newRow("range") << "[tyres]\n\ngrip = 99"
                               << "p.toml:3: tyres.grip must be a number from 0.4 to 3";
        QTest::newRow("nan") << "tyres.grip = nan" << "p.toml:1: tyres.grip must be a number";
        QTest::newRow("text")
            << "tyres.grip = '1.5'"
            << "p.toml:1: tyres.grip must be a number from 0.4 to 3, without quotes";
        QTest::newRow("comma") << "[tyres]\ngrip = 1,5" << "p.toml:2: write decimals with a point";
        QTest::newRow("syntax") << "[tyres\ngrip = 1" << "p.toml:1: ";
        QTest::newRow("twice") << "'tyres.grip' = 1\ntyres.grip = 2" << "tyres.grip is given twice";
        QTest::newRow("newer") << "format = 2" << "format 2 needs a newer KartBattle";
        QTest::newRow("size") << QString("\n").repeated(70'000)
                              << "larger than the limit of 64 KiB";
    }

    void mistakesAreNamedWithTheirLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, complaint);
        VERIFY_CONTAINS(complaintOf([&] { readPreset(text.toStdString(), "p.toml"); }), complaint);
    }
};

QTEST_APPLESS_MAIN(PresetTest)
#include "preset_test.moc"
