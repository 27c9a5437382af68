// What users wait for, each at its usual size and at ten times that. It needs a display.

#include "../app/window/seated.h"
#include "app/menus/room_list.h"
#include "app/panels/graph_panel.h"
#include "app/panels/series_plot.h"
#include "app/view/baked_light.h"
#include "app/workbench/handling_panel.h"
#include "bots/navigation/nav_mesh.h"
#include "support/served.h"
#include "waits_inputs.h"

#include <QQmlExtensionPlugin>
#include <QSlider>

#include <benchmark/benchmark.h>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

namespace kb {
namespace {

using Run = benchmark::State;

bool hasFailedBenchmark = false;

// Google Benchmark only prints an error, so main turns it into the exit status.
void failBenchmark(Run& run, const char* message)
{
    hasFailedBenchmark = true;
    run.SkipWithError(message);
}

// Unlike QTest's waits, this never sleeps past the news.
void await(Run& run, const std::function<bool()>& condition)
{
    QTimer wake;
    wake.start(100);
    const QDeadlineTimer patience(kPatienceMs);
    while (!condition()) {
        if (patience.hasExpired()) {
            failBenchmark(run, "what was waited for did not come");
            return;
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

int sizeOf(const Run& run, size_t which = 0)
{
    return int(run.range(which));
}

void arenaLoad(Run& run)
{
    const std::string text = townOf(sizeOf(run));
    while (run.KeepRunning()) {
        readArena(text, "town");
    }
}

void botMesh(Run& run)
{
    while (run.KeepRunning()) {
        run.PauseTiming();
        const auto arena = readArena(townOf(sizeOf(run)), "town");
        run.ResumeTiming();
        if (!navMeshOf(*arena)->detour()) {
            failBenchmark(run, "the arena gave no mesh");
        }
    }
}

void bakedLight(Run& run)
{
    const auto arena = readArena(townOf(sizeOf(run)), "town");
    BakedLight light;
    while (run.KeepRunning()) {
        light.bake(*arena);
    }
}

// From opening the socket to holding the world of a friend's room, while other rooms fight.
void join(Run& run)
{
    const RunningServer server({"--threads", "1"});
    std::optional<Program> swarm;
    if (sizeOf(run) > 0) {
        swarm.emplace("kartbattle-lab", QStringList{"swarm", server.address().toString(), "--rooms",
                                                    QString::number(sizeOf(run))});
        await(run, [&] { return swarm->readAllStandardError().contains("playing"); });
    }
    Visitor host(server.address("/new"), {6, 6, townOf(sizeOf(run, 1))});
    await(run, [&] { return host.isSeated(); });
    while (run.KeepRunning()) {
        Visitor guest(server.address(host.roomPath()));
        await(run, [&] { return guest.isSeated(); });
        guest.player.leave();
    }
}

void roomList(Run& run)
{
    const RunningServer server({"--threads", "1"});
    // Those who hang up keep their seats for a while, so quick play opens room after room.
    for (int room = 0; room < sizeOf(run); ++room) {
        std::list<BareClient> players;
        for (int kart = 0; kart < RoomSetup{}.karts; ++kart) {
            players.emplace_back(server.address());
        }
        await(run, [&] {
            return std::ranges::all_of(
                players, [](const BareClient& each) { return each.welcome.has_value(); });
        });
    }
    await(run, [&] { return roomsAt(server.address()).size() == sizeOf(run); });
    RoomList list;
    while (run.KeepRunning()) {
        list.fetch(server.address());
        await(run, [&] { return std::ssize(list.rooms()) == sizeOf(run); });
    }
}

// From the slider's move to the first picture whose tick has the value.
void slider(Run& run)
{
    const Seated app(Layout::Tune, {.match = {readArena(townOf(15 * sizeOf(run)), "town")},
                                    .bots = sizeOf(run) - 1});
    auto* force = app.window.findChild<QWidget*>("engine.force")->findChild<QSlider*>();
    while (run.KeepRunning()) {
        force->setValue(force->value() + 5);
        const float wanted = app.director.tuning().values()["engine.force"];
        await(run, [&] { return app.picture().tuning["engine.force"] == wanted; });
    }
}

// From the first of a drag's values to the table and plots of the last.
void handlingSheet(Run& run)
{
    TuningModel model;
    HandlingPanel panel(model);
    int sheets = 0;
    QObject::connect(&panel, &HandlingPanel::refreshed, [&] { ++sheets; });
    panel.resize(900, 250);
    panel.show();
    await(run, [&] { return sheets == 1 && panel.windowHandle()->isExposed(); });
    Random random{7};
    while (run.KeepRunning()) {
        sheets = 0;
        for (int value = 0; value < sizeOf(run); ++value) {
            model.set({{*findParameter("engine.force"), random.between(2000, 6000)}});
        }
        // The first value is measured at once, and the last after it.
        await(run, [&] { return sheets == std::min(sizeOf(run), 2); });
        panel.repaint();
    }
}

std::unique_ptr<Recording> recordingFor(const Run& run)
{
    return loadRecording(recordingOf(sizeOf(run), sizeOf(run, 1)));
}

void recordingOpen(Run& run)
{
    recordingFor(run);
    while (run.KeepRunning()) {
        Picture picture;
        Playback(recordingFor(run)).update(picture, {});
    }
}

void recordingSeek(Run& run)
{
    Playback playback(recordingFor(run));
    const Recording& recording = playback.recording();
    Picture picture;
    Random random{7};
    while (run.KeepRunning()) {
        playback.seek(recording.first() + random.below(recording.last() - recording.first()));
        playback.update(picture, {});
    }
}

// The debug layout's six graphs, with the whole of a recording in view.
struct Graphs : Desktop, App {
    explicit Graphs(Run& run) : App(Layout::Debug)
    {
        director.watch(recordingFor(run));
        panel.exportPng(folder.filePath("first.png"));
    }

    GraphPanel& panel = *window.findChild<GraphPanel*>();
    SeriesPlot& plot = *window.findChild<SeriesPlot*>();
};

void graphsRedraw(Run& run)
{
    const Graphs graphs(run);
    while (run.KeepRunning()) {
        emit graphs.plot.panned(1);
        graphs.plot.repaint();
    }
}

void graphsAsPng(Run& run)
{
    const Graphs graphs(run);
    while (run.KeepRunning()) {
        graphs.panel.exportPng(graphs.folder.filePath("graphs.png"));
    }
}

void graphsAsCsv(Run& run)
{
    const Graphs graphs(run);
    while (run.KeepRunning()) {
        graphs.panel.exportCsv(graphs.folder.filePath("series.csv"));
    }
}

using Sizes = std::vector<std::vector<int64_t>>;

// With a fixed count of repeats, each is set up only once.
void add(const char* name, void (*wait)(Run&), int repeats, const std::vector<std::string>& units,
         const Sizes& sizes)
{
    auto* each = benchmark::RegisterBenchmark(name, wait);
    each->ArgNames(units)->Iterations(repeats)->Unit(benchmark::kMillisecond);
    for (const std::vector<int64_t>& size : sizes) {
        each->Args(size);
    }
}

void addWaits()
{
    const Sizes towns{{150}, {1500}};
    const Sizes matches{{6, 3}, {6, 30}, {60, 3}};
    add("arenaLoad", arenaLoad, 10, {"shapes"}, towns);
    add("botMesh", botMesh, 5, {"shapes"}, towns);
    add("bakedLight", bakedLight, 10, {"shapes"}, towns);
    add("join", join, 20, {"rooms", "shapes"}, {{0, 150}, {2, 150}, {20, 150}, {0, 1500}});
    add("roomList", roomList, 50, {"rooms"}, {{5}, {50}});
    add("slider", slider, 20, {"karts"}, {{6}, {60}});
    add("handlingSheet", handlingSheet, 20, {"values"}, {{1}, {10}});
    add("recordingOpen", recordingOpen, 5, {"karts", "minutes"}, matches);
    add("recordingSeek", recordingSeek, 100, {"karts", "minutes"}, matches);
    add("graphsRedraw", graphsRedraw, 10, {"karts", "minutes"}, matches);
    add("graphsAsPng", graphsAsPng, 3, {"karts", "minutes"}, matches);
    add("graphsAsCsv", graphsAsCsv, 3, {"karts", "minutes"}, matches);
}

} // namespace
} // namespace kb

int main(int argc, char** argv)
{
    qputenv("ALSOFT_DRIVERS", "null");
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    const QApplication application(argc, argv);
    kb::addWaits();
    return benchmark::RunSpecifiedBenchmarks() == 0 || kb::hasFailedBenchmark ? 1 : 0;
}
