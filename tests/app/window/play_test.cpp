// The real app, as a process, with real keys.

#include "app/view/palette.h"
#include "desktop.h"
#include "shell/files.h"
#include "support/checks.h"

#include <QApplication>
#include <QJsonDocument>
#include <QScreen>
#include <QTcpServer>

#include <unistd.h>

using namespace kb;

namespace {

double residentMegabytesOf(const Program& app)
{
    const std::string pages = readFile(QString("/proc/%1/statm").arg(app.processId()), 1024);
    return QString::fromStdString(pages).section(' ', 1, 1).toDouble() * getpagesize() / (1 << 20);
}

// The window of an app that has its seat: its title then holds the room's address.
QString windowOf(const Program& app)
{
    return xdotool(
        QString("search --sync --all --onlyvisible --pid %1 --name /room/").arg(app.processId()));
}

// Pixels of a kart's paint, in a part of the window given as shares of its size.
int paintIn(const QString& window, const QRectF& part, Seat seat)
{
    const QImage image =
        QGuiApplication::primaryScreen()->grabWindow(window.toULongLong()).toImage();
    const QRect area = QTransform::fromScale(image.width(), image.height()).mapRect(part).toRect();
    int count = 0;
    for (int y = area.top(); y < area.bottom(); ++y) {
        for (int x = area.left(); x < area.right(); ++x) {
            const QColor colour = image.pixelColor(x, y);
            count += int(std::abs(colour.hue() - colourOf(seat, {}).hue()) < 14 &&
                         colour.saturation() > 170);
        }
    }
    return count;
}

QJsonObject reportAt(const QString& path)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(readFile(path, 1 << 20))).object();
}

int count(Visitor& visitor, Roster::Driver driver)
{
    return int(std::ranges::count(visitor.client().roster().seats, driver, &Roster::Entry::driver));
}

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

private slots:
    void realKeysMoveTheKartAShotLandsAndThePictureHoldsKarts()
    {
        const Desktop desktop;
        const RunningServer server;
        Visitor target(server.address("/new"), {2, 0, flatArena(12)});
        QTRY_VERIFY_WITH_TIMEOUT(target.isSeated(), kPatienceMs);
        QElapsedTimer sinceStart;
        sinceStart.start();
        Program app("kartbattle",
                    {server.address(target.roomPath()).toString(), "--link", "home", "--size",
                     "800x450", "--report", desktop.folder.filePath("report.json")});
        const QString window = windowOf(app);
        xdotool("windowactivate --sync " + window);
        QTRY_VERIFY_WITH_TIMEOUT(target.kart(1).onTrack() && target.kart(1).protectionTicks == 0,
                                 kPatienceMs);

        // The arena is grey, so these colours can only be the own kart and, above it, the other.
        QTRY_VERIFY_WITH_TIMEOUT(paintIn(window, {0.4, 0.5, 0.2, 0.35}, Seat(1)) > 400,
                                 kPatienceMs);
        QVERIFY(paintIn(window, {0.45, 0.33, 0.1, 0.15}, Seat(0)) > 40);
        QCOMPARE(paintIn(window, {0.05, 0.5, 0.3, 0.3}, Seat(1)), 0);

        const double seenAfter = double(sinceStart.elapsed()) / 1000;

        xdotool("key space");
        QTRY_COMPARE_WITH_TIMEOUT(target.kart(0).health, 90, kPatienceMs);
        const Vec3 start = target.kart(1).position();
        xdotool("keydown w keydown Left");
        QTRY_VERIFY_WITH_TIMEOUT(distance(target.kart(1).position(), start) > 5, kPatienceMs);
        const double residentMb = residentMegabytesOf(app);
        xdotool("keyup w keyup Left key ctrl+q");

        QCOMPARE(app.finish(), 0);
        QCOMPARE(app.errors, "");
        const QJsonObject report = reportAt(desktop.folder.filePath("report.json"));
        QCOMPARE(std::tuple(report["shots"].toInt(), report["hits"].toInt(),
                            report["desyncs"].toInt(-1)),
                 std::tuple(1, 1, 0));
        QCOMPARE(report["end_reason"], "quit");
        QVERIFY(report["fps"].toDouble() > 0 && report["distance_m"].toDouble() > 4);
        // Bounds that hold on any machine: the thread cannot work for longer than a frame lasts.
        VERIFY_WITHIN(report["gui_ms_per_frame"].toDouble(), 1e-3, 1000 / report["fps"].toDouble());
        VERIFY_WITHIN(report["launch_s"].toDouble(), 0.01, seenAfter + 1);
        VERIFY_WITHIN(report["memory_mb"].toDouble(), residentMb * 0.95, residentMb * 1.5);
        QTRY_COMPARE_WITH_TIMEOUT(count(target, Roster::Driver::Nobody), 1, kPatienceMs);
    }

    void enterOnTheTitleStartsALocalFightThatOthersCanJoinAndThatLeavesNoServer()
    {
        const Desktop desktop;
        Program app("kartbattle", {"--size", "640x360"});
        xdotool(QString("search --sync --all --onlyvisible --pid %1 --name KartBattle "
                        "windowactivate --sync")
                    .arg(app.processId()));
        const auto pressEnterUntilSeated = [&] {
            xdotool("key Return");
            return QTest::qWaitFor(
                [] { return xdotool("getactivewindow getwindowname").contains("/room/"); },
                kPatienceMs / 4);
        };
        QTRY_VERIFY_WITH_TIMEOUT(pressEnterUntilSeated(), kPatienceMs);

        const QUrl address(xdotool("getactivewindow getwindowname").section(' ', -1));
        Visitor friendly(address);
        QTRY_VERIFY_WITH_TIMEOUT(friendly.isSeated(), kPatienceMs);
        QCOMPARE(std::pair(count(friendly, Roster::Driver::Person),
                           count(friendly, Roster::Driver::Bot)),
                 std::pair(2, 4));

        app.kill();
        QTRY_COMPARE_WITH_TIMEOUT(friendly.client().standing().endReason, EndReason::MatchEnded,
                                  kPatienceMs);
        Visitor late(address);
        QTRY_COMPARE_WITH_TIMEOUT(late.client().standing().endReason, EndReason::Unreachable,
                                  kPatienceMs);
    }

    void aServerThatNeverAnswersIsUnreachableToo()
    {
        const Desktop desktop;
        QTcpServer mute;
        QVERIFY(mute.listen(QHostAddress::LocalHost));
        Program app("kartbattle",
                    {QString("ws://127.0.0.1:%1").arg(mute.serverPort()), "--exit-after", "1",
                     "--report", desktop.folder.filePath("report.json")});
        QCOMPARE(app.finish(), 1);
        QCOMPARE(reportAt(desktop.folder.filePath("report.json"))["end_reason"], "unreachable");
    }

    void anUnreachableServerIsReported()
    {
        const Desktop desktop;
        const QString gone = RunningServer().address().toString();
        Program app("kartbattle", {gone, "--autopilot", "--exit-after", "3", "--report",
                                   desktop.folder.filePath("report.json")});
        QCOMPARE(app.finish(), 1);
        VERIFY_CONTAINS(app.errors, "Connection refused");
        const QJsonObject report = reportAt(desktop.folder.filePath("report.json"));
        QCOMPARE(report["end_reason"], "unreachable");
        QVERIFY(report["launch_s"].isNull() && report["gui_ms_per_frame"].isNull());
    }
};

QTEST_MAIN(PlayTest)
#include "play_test.moc"
