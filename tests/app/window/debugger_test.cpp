// The debugger's real widgets, on a live match and on a recording.

#include "app/panels/graph_panel.h"
#include "app/panels/series_plot.h"
#include "app/panels/snapshot_panel.h"
#include "app/window/main_window.h"
#include "desktop.h"
#include "shell/files.h"
#include "support/checks.h"
#include "trace/causes.h"
#include "trace/lab_match.h"

#include <QQmlExtensionPlugin>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

struct Debugging {
    Debugging()
    {
        window.open(Layout::Debug, false);
        std::ignore = QTest::qWaitForWindowActive(&window, kPatienceMs);
    }

    void press(const QString& text) const
    {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->text() == text && button->isVisible() && button->isEnabled()) {
                QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
                return;
            }
        }
        QFAIL(qPrintable("No button " + text));
    }
    QString text(const char* label) const { return window.findChild<QLabel*>(label)->text(); }
    template <class Widget>
    Widget* in(const char* dock) const
    {
        return window.findChild<QDockWidget*>(dock)->findChild<Widget*>();
    }

    Desktop desktop;
    TestSettings settings{"<b>%1&x"};
    MainWindow window{
        settings,
        {.match = {.arena = loadArena("stadium"), .link = linkNamed("home")}, .autopilot = true},
        {800, 500}};
    Director& director = window.director();
    GraphPanel& graphs = *window.findChild<GraphPanel*>();
    SeriesPlot& plot = *window.findChild<SeriesPlot*>();
};

std::unique_ptr<Recording> recordedFight()
{
    Recorder recorder;
    LabMatch({.arena = loadArena("stadium"), .link = linkNamed("wifi"), .watcher = &recorder})
        .play(30s);
    return std::make_unique<Recording>(recorder.file(), "fight");
}

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private slots:
    void aLoneDeveloperGetsSixLinesAndFindsASkew()
    {
        Debugging debugging;
        Director& director = debugging.director;
        director.play();
        QTRY_VERIFY_WITH_TIMEOUT(director.picture().standing.status == Status::Playing &&
                                     director.log()->extent(),
                                 kPatienceMs);
        debugging.press("Fill the room");
        QTRY_COMPARE_WITH_TIMEOUT(debugging.in<QTableWidget>("Statistics")->rowCount(), 6,
                                  kPatienceMs);
        QCOMPARE(debugging.in<QTableWidget>("Statistics")->item(0, 0)->text(), "<b>%1&x");

        debugging.press("Skew the engine");
        QTRY_VERIFY_WITH_TIMEOUT(
            debugging.text("verdict").contains("&lt;b&gt;%1&amp;x's client is out of sync: kart["),
            kPatienceMs);
        auto* list = debugging.in<QTableWidget>("Corrections");
        QTRY_VERIFY_WITH_TIMEOUT(list->rowCount() > 0 &&
                                     list->item(0, 3)->text().startsWith("Desync in kart["),
                                 kPatienceMs);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {10, 5});
        const FirstDesync first = director.live()->tally().firstDesync.value();
        VERIFY_CONTAINS(debugging.text("explanation"), "<b>%1&x: Desync in " + asText(first.field));
        VERIFY_CONTAINS(debugging.text("explanation"),
                        QString("at tick %1.").arg(first.tick.count));
        QCOMPARE(debugging.window.findChild<QTableWidget*>("states")->item(0, 0)->text(),
                 "▶ " + asText(first.field).section("].", 1));

        QTRY_VERIFY_WITH_TIMEOUT(director.picture().frame.time.tick == first.tick, kPatienceMs);
        debugging.press("Back to live");
        QTRY_VERIFY_WITH_TIMEOUT(director.picture().live, kPatienceMs);
        QCOMPARE(director.picture().standing.reconnects, 0);
    }

    void amongPeersTheSnapshotDockHasNoBars()
    {
        Debugging debugging;
        auto* panel = debugging.window.findChild<SnapshotPanel*>();
        const int oneLine = panel->minimumSizeHint().height();
        debugging.window.findChild<QDockWidget*>("Snapshot")->raise();
        debugging.director.enter(
            {.room = {.karts = 2, .fillTo = 2, .netcode = Netcode::Rollback}, .botPeers = 1});
        const World& world = debugging.director.picture().confirmed;
        QTRY_VERIFY_WITH_TIMEOUT(
            debugging.director.picture().live && world.round.phase == Phase::Fighting, kPatienceMs);
        const Tick start = world.tick;
        QTRY_VERIFY_WITH_TIMEOUT(world.tick > start + 2 * kTickRate, kPatienceMs);
        QCOMPARE(panel->minimumSizeHint().height(), oneLine);
    }

    void theLinkChangesFromItsPanel()
    {
        Debugging debugging;
        debugging.director.play();
        debugging.in<QSpinBox>("Links")->setValue(400);
        QTRY_VERIFY_WITH_TIMEOUT(debugging.director.picture().roundTrip.value_or(0s) > 380ms,
                                 kPatienceMs);
    }

    void oneClickOnASpikeGoesToItsMomentAndSaysWhy()
    {
        Debugging debugging;
        debugging.director.watch(recordedFight());
        const TraceLog& log = *debugging.director.log();
        const Correction worst =
            std::ranges::max(log.corrections(*log.extent()), {}, &Correction::distance);
        debugging.graphs.exportPng(debugging.desktop.folder.filePath("graphs.png"));
        QTest::mouseClick(&debugging.plot, Qt::LeftButton, {},
                          debugging.plot.pixelOf(Series::Correction, worst.noticed,
                                                 fromFixed(worst.distance) * 0.8F));

        const Playback& playback = *debugging.director.playback();
        QCOMPARE(playback.position(), worst.tick);
        QCOMPARE(playback.followed, worst.seat);
        QVERIFY(!playback.isPlaying());
        VERIFY_CONTAINS(debugging.text("explanation"), asText(describe(worst, log.roster())));
        QCOMPARE(debugging.window.findChild<QTableWidget*>("states")->item(0, 0)->text(),
                 "▶ " + asText(worst.field));
    }

    void graphsZoomPanReadOutAndExport()
    {
        Debugging debugging;
        debugging.director.watch(recordedFight());
        debugging.director.playback()->setPlaying(false);
        const QTemporaryDir& folder = debugging.desktop.folder;
        debugging.graphs.exportPng(folder.filePath("graphs.png"));
        debugging.graphs.exportCsv(folder.filePath("series.csv"));
        const QImage image(folder.filePath("graphs.png"));
        QSet<QRgb> colours;
        for (int pixel = image.width() * image.height() / 3; pixel < image.width() * image.height();
             ++pixel) {
            colours << image.pixel(pixel % image.width(), pixel / image.width());
        }
        for (Seat seat{}; seat < 6; ++seat) {
            QVERIFY(colours.contains(colourOf(seat, {}).rgb()));
        }
        VERIFY_CONTAINS(readFile(folder.filePath("series.csv"), 1 << 24), "\"Bot 6\"");

        const QPoint middle =
            debugging.plot.mapToGlobal(debugging.plot.pixelOf(Series::RoundTrip, {900}, 120));
        xdotool(QString("mousemove %1 %2 click --repeat 4 4").arg(middle.x()).arg(middle.y()));
        QTRY_VERIFY_WITH_TIMEOUT(
            debugging.graphs.range().last - debugging.graphs.range().first < 800, kPatienceMs);
        VERIFY_CONTAINS(debugging.text("readout"), "ms");
        const TickRange zoomed = debugging.graphs.range();
        VERIFY_WITHIN(zoomed.first.count, 400, 900);
        xdotool("mousedown 1 mousemove_relative -- -100 0 mouseup 1");
        QTRY_VERIFY_WITH_TIMEOUT(debugging.graphs.range().first > zoomed.first + 100, kPatienceMs);
    }

    // Peers check their hashes about once a second, so a desync is a single value.
    void aValueWithNoNeighbourIsDrawn()
    {
        Measurements measurements;
        measurements.samples.emplace_back(Tick{300}, FirstSeat).set(Series::Desync, 1);
        TraceLog log(std::nullopt);
        log.add(measurements);
        SeriesPlot plot;
        plot.resize(600, 200);
        plot.setSeries({Series::Desync});
        plot.grab();
        plot.plot(&log, {{0}, {600}}, FirstSeat);
        const QImage image = plot.grab().toImage();
        const QPoint middle = plot.pixelOf(Series::Desync, {300}, 0.4F);
        QVERIFY(std::ranges::any_of(std::views::iota(-3, 4), [&](int away) {
            return image.pixelColor(middle + QPoint(away, 0)) == colourOf(FirstSeat, {});
        }));
    }

    void aRecordingPausesStepsSeeksAndChangesCamera()
    {
        Debugging debugging;
        debugging.director.watch(recordedFight());
        const Playback& playback = *debugging.director.playback();
        QTRY_VERIFY_WITH_TIMEOUT(playback.position() > playback.recording().first() + 10,
                                 kPatienceMs);
        xdotool("key p");
        QTRY_VERIFY_WITH_TIMEOUT(!playback.isPlaying(), kPatienceMs);
        const Tick paused = playback.position();
        debugging.press("+1");
        QCOMPARE(playback.position(), paused + 1);

        auto* slider = debugging.window.findChild<QSlider*>("position");
        QTest::mouseClick(slider, Qt::LeftButton);
        VERIFY_WITHIN(playback.position().count, 850, 1000);

        QComboBox* camera = slider->parentWidget()->findChildren<QComboBox*>().last();
        QTest::keyClick(camera, Qt::Key_End);
        QTRY_COMPARE_WITH_TIMEOUT(debugging.director.picture().followed, Seat(5), kPatienceMs);
        QTest::keyClick(camera, Qt::Key_Home);
        QTRY_COMPARE_WITH_TIMEOUT(debugging.director.picture().followed, NoSeat, kPatienceMs);
    }
};

QTEST_MAIN(DebuggerTest)
#include "debugger_test.moc"
