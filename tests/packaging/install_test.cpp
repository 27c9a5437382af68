#include "shell/files.h"
#include "support/checks.h"
#include "support/programs.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QSettings>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace kb;

constexpr size_t kMostBytes = 1U << 20U;

class InstallTest : public QObject {
    Q_OBJECT

    QString installed(const QString& path) const { return m_prefix.filePath(path); }

    static bool appIsBuilt()
    {
        return QFile::exists(QCoreApplication::applicationDirPath() + "/kartbattle");
    }

    QTemporaryDir m_prefix;

private slots:
    void initTestCase()
    {
        // Naming the component spares the manifest of a real installation from this build.
        Program cmake("cmake", {"--install", QCoreApplication::applicationDirPath() + "/..",
                                "--prefix", m_prefix.path(), "--component", "Unspecified"});
        QVERIFY2(cmake.finish() == 0, qPrintable(cmake.errors));
        QVERIFY(QDir::setCurrent(m_prefix.path()));
    }

    void theLabPlaysOnTheServer()
    {
        Program server(installed("bin/kartbattle-server"), {"--port", "0"});
        QVERIFY(server.waitForReadyRead(kPatienceMs));
        const QString address = QString(server.readLine()).trimmed().section(' ', -1);
        Program lab(installed("bin/kartbattle-lab"),
                    {"swarm", address, "--rooms", "1", "--karts", "2", "--seconds", "1", "--json"});
        QVERIFY2(lab.finish() == 0, qPrintable(lab.errors));
        QVERIFY(lab.json()["down_payload_Bps"].toDouble() > 0);
    }

    void theServerAndTheLabLinkNoGuiLibrary()
    {
        Program ldd("ldd", {installed("bin/kartbattle-server"), installed("bin/kartbattle-lab")});
        QCOMPARE(ldd.finish(), 0);
        VERIFY_CONTAINS(ldd.output, "libQt6Core");
        QVERIFY2(!ldd.output.contains(QRegularExpression("Qt6Gui|libGL|libX11|libxcb|SDL|openal")),
                 qPrintable(ldd.output));
    }

    void theUnitStartsTheInstalledServerAndTheExamplesAreThere()
    {
        VERIFY_CONTAINS(
            readFile(installed("lib/systemd/system/kartbattle-server@.service"), kMostBytes),
            "ExecStart=" + installed("bin/kartbattle-server") + " --config");
        QVERIFY(QFile::exists(installed("share/doc/kartbattle/examples/server.toml")));
        QVERIFY(QFile::exists(installed("share/doc/kartbattle/examples/haproxy.cfg")));
    }

    void theDesktopEntryIsValidAndNamesAnInstalledProgramAndIcon()
    {
        if (!appIsBuilt()) {
            QSKIP("This build has no app.");
        }
        const QString path = installed("share/applications/kartbattle.desktop");
        Program validator("desktop-file-validate", {path});
        QCOMPARE(validator.finish(), 0);
        QCOMPARE(validator.output, "");

        const QSettings entry(path, QSettings::IniFormat);
        const auto value = [&](const QString& key) {
            return entry.value("Desktop Entry/" + key).toString();
        };
        QVERIFY(QFileInfo(installed("bin/" + value("Exec"))).isFile());
        QFile icon(installed("share/icons/hicolor/scalable/apps/" + value("Icon") + ".svg"));
        QVERIFY(icon.open(QIODevice::ReadOnly));
        QXmlStreamReader picture(&icon);
        QVERIFY(picture.readNextStartElement() && picture.name() == u"svg");
        picture.skipCurrentElement();
        QVERIFY2(!picture.hasError(), qPrintable(picture.errorString()));
    }

    void theAppPlaysALocalMatch()
    {
        if (!appIsBuilt()) {
            QSKIP("This build has no app.");
        }
        // The graphics driver never frees some of its memory, which would read as our leak.
        Program app("xvfb-run",
                    {"--auto-servernum", "env", "QT_QPA_PLATFORM=xcb", "ALSOFT_DRIVERS=null",
                     "ASAN_OPTIONS=detect_leaks=0", "XDG_CONFIG_HOME=" + installed("config"),
                     "XDG_DATA_HOME=" + installed("data"), installed("bin/kartbattle"), "--bots",
                     "1", "--autopilot", "--size", "480x270", "--quality", "low", "--exit-after",
                     "6", "--report", "report.json"});
        QVERIFY2(app.finish() == 0, qPrintable(app.output + app.errors));
        const QJsonObject report =
            QJsonDocument::fromJson(readFile("report.json", kMostBytes).c_str()).object();
        QCOMPARE(report["end_reason"].toString(), "quit");
        QVERIFY(report["distance_m"].toDouble() > 0);
        QVERIFY(report["fps"].toDouble() > 0);
    }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "install_test.moc"
