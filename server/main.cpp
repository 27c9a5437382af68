// kartbattle-server: rooms over WebSockets.

#include "server/log.h"
#include "server/server.h"
#include "shell/command_line.h"
#include "shell/signals.h"

#include <QCoreApplication>
#include <QNetworkProxy>

#include <csignal>
#include <iostream>

namespace kb {
namespace {

// For the server's own files and threads, and for connections that are being told no.
constexpr int kSpareDescriptors = 400;

void fitToDescriptors(ServerSettings& settings)
{
    const int most =
        std::max(raiseDescriptorLimit() - kSpareDescriptors - 4 * settings.threads, 16);
    if (settings.limits.connections > most) {
        qCInfo(serverLog) << "the system's limit on open files allows" << most << "connections";
        settings.limits.connections = most;
    }
}

int serve()
{
    ServerSettings settings = readServerSettings(QCoreApplication::arguments());
    startLog(settings.log);
    fitToDescriptors(settings);
    const int threads = settings.threads;
    QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy); // or Qt might listen through one
    std::ignore = std::signal(SIGPIPE, SIG_IGN); // from Redis, or a reader of the log that has gone

    Server server(std::move(settings));
    onSignal(SIGTERM, [&] {
        const bool first = !server.isDraining();
        first ? server.drain() : server.stop();
        return first;
    });
    onSignal(SIGINT, [&] {
        server.stop();
        return false;
    });
    onSignal(SIGHUP, [&] {
        server.listener().rereadCertificate();
        return true;
    });
    qCInfo(serverLog).noquote() << "version" << QCoreApplication::applicationVersion() << "with"
                                << threads << "workers";
    std::cout << "listening on " << server.listener().url().toString().toStdString() << '\n'
              << std::flush;
    return QCoreApplication::exec();
}

} // namespace
} // namespace kb

int main(int argc, char** argv)
{
    qputenv("QT_NO_GLIB", "1"); // whose event loop is slow with many sockets
    const QCoreApplication application(argc, argv);
    return kb::runProgram("kartbattle-server", kb::serve);
}
