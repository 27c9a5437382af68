// kartbattle: the game's window.

#include "app/window/main_window.h"
#include "app/window/theme.h"
#include "shell/address.h"
#include "shell/certificates.h"
#include "shell/files.h"
#include "shell/report_output.h"
#include "shell/signals.h"

#include <QApplication>
#include <QFileInfo>
#include <QIcon>
#include <QOpenGLContext>
#include <QRegularExpression>
#include <QtQml/QQmlExtensionPlugin>

#include <malloc.h>
#include <thread>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

namespace kb {
namespace {

struct Launch {
    PlayOptions play;
    Layout layout = Layout::Play;
    std::optional<QString> name;
    std::optional<Quality> quality;
    QSize size;
    bool sizeWasGiven = false;
    std::optional<QUrl> address; // empty for a local match
    std::unique_ptr<Recording> recording;
    std::optional<double> exitAfter;
    QString reportPath;
    QString authorityPath;
};

QSize readSize(const QString& text)
{
    const QRegularExpressionMatch parts =
        QRegularExpression("^(\\d{3,4})[xX](\\d{3,4})$").match(text);
    const QSize size(parts.captured(1).toInt(), parts.captured(2).toInt());
    if (size.width() < 480 || size.height() < 270) {
        CommandLine::fail("--size must be WIDTHxHEIGHT, from 480x270 to 9999x9999, not '" + text +
                          "'");
    }
    return size;
}

Launch readCommandLine(const QStringList& arguments)
{
    CommandLine line("A multiplayer kart battle. Alone it opens the title screen; --bots or a URL "
                     "goes straight into a match.");
    line.addArgument("URL", "A server (ws://HOST:PORT, with /new or /room/CODE), or a recording.",
                     "[URL | RECORDING]");
    line.addOption("name", "TEXT", "Your name.");
    line.addOption("bots", "N", "Play on a local server against this many bots.");
    addMatchOptions(line, {});
    addAuthorityOption(line);
    line.addOption("layout", "play|tune|debug", "Which docks to show.", "play");
    line.addOption("quality", "auto|low|medium|high",
                   "Medium adds the shadow map and high antialiasing; auto goes by frame time.");
    line.addOption("size", "WxH", "The size of the arena view.", "1280x720");
    line.addFlag("watch", "Join to watch, without a kart.");
    line.addFlag("autopilot", "Let a bot drive.");
    line.addFlag("skew",
                 "Put this client's engine force 1% off, which the desync check must catch.");
    line.addOption("exit-after", "S", "Quit after this long.");
    line.addOption("report", "FILE", "Write a JSON report on exit, with inspection on.");
    line.parse(arguments, 0, 1);

    Launch launch{
        {readMatchOptions(line),
         line.has("bots") ? int(line.integer("bots", 0, kMaxKarts - 1)) : PlayOptions{}.bots,
         line.has("autopilot"), line.has("skew"), line.has("report"), line.has("watch")},
        Layout(line.choice("layout", kLayoutNames)),
        line.has("name") ? std::optional(line.text("name")) : std::nullopt,
        line.has("quality") ? std::optional(Quality(line.choice("quality", kQualityNames)))
                            : std::nullopt,
        readSize(line.text("size")),
        line.has("size")};
    if (line.has("bots")) {
        fitToKarts(launch.play.match, launch.play.bots + 1, line);
    }
    const QString target = line.arguments().value(0);
    if (!target.contains("://") && (QFileInfo::exists(target) || target.endsWith(".kbr"))) {
        launch.recording = loadRecording(target);
        launch.layout = line.has("layout") ? launch.layout : Layout::Debug;
    } else if (!line.arguments().isEmpty()) {
        launch.address = parseAddress(target);
    } else if (line.has("bots")) {
        launch.address = QUrl();
    }
    if (line.has("exit-after")) {
        launch.exitAfter = line.number("exit-after", 0, 86400);
    }
    if (line.has("report")) {
        launch.reportPath = line.text("report");
        requireWritable(launch.reportPath);
    }
    launch.authorityPath = line.text("ca");
    return launch;
}

int run(int argc, char** argv)
{
    // Without a display, so that help and bad usage are answered anywhere.
    Launch launch = [&] {
        const QCoreApplication console(argc, argv);
        return readCommandLine(QCoreApplication::arguments());
    }();
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        CommandLine::fail(
            "there is no display to open a window on; kartbattle-lab plays without one");
    }

    // Qt would otherwise wait 5 ms before each frame, and take options such as --name for its own.
    qputenv("QT_QPA_UPDATE_IDLE_TIME", "0");
    int nameOnly = 1;
    const QApplication application(nameOnly, argv);
    if (!launch.authorityPath.isEmpty()) {
        trustAuthority(launch.authorityPath);
    }
    QApplication::setDesktopFileName("kartbattle");
    QApplication::setWindowIcon(QIcon::fromTheme("kartbattle"));
    applyTheme();
    quitOnSignals();
    if (launch.exitAfter) {
        QTimer::singleShot(int(*launch.exitAfter * 1000), Qt::PreciseTimer,
                           [] { QCoreApplication::exit(); });
    }

    Settings settings;
    settings.override([&](Preferences& all) {
        all.name = launch.name.value_or(all.name);
        all.quality = launch.quality.value_or(all.quality);
        all.fullScreen = all.fullScreen && !launch.sizeWasGiven;
    });
    MainWindow window(settings, launch.play, launch.size);
    // A first context loads the graphics driver, for which there is time while the server starts.
    std::jthread driverLoading([] { QOpenGLContext().create(); });
    Figure::Value launchTime; // not if the player chose when to begin
    if (launch.recording) {
        window.director().watch(std::move(launch.recording));
    } else if (launch.address) {
        QObject::connect(&window.view(), &ArenaView::ownKartAppeared,
                         [&] { launchTime = processAge().count(); });
        window.director().play(*launch.address);
    }
    driverLoading.join();
    // Only now, so that the match is joined while the scene is built.
    window.open(launch.layout, launch.sizeWasGiven);
    QApplication::exec();
    if (!launch.reportPath.isEmpty()) {
        Report report = window.director().report();
        report.insert(report.end(), {{"launch_s", launchTime}, {"memory_mb", peakMemoryMb()}});
        writeFile(launch.reportPath, toJson(report));
    }
    return window.director().foundFault() ? FoundFault : Fine;
}

} // namespace
} // namespace kb

int main(int argc, char** argv)
{
    // With a heap for each thread, what the shader compilers free would serve nobody else.
    mallopt(M_ARENA_MAX, 1);
    return kb::runProgram("kartbattle", [&] { return kb::run(argc, argv); });
}
