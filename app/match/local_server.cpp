#include "app/match/local_server.h"

#include "shell/address.h"
#include "tuning/input_error.h"

#include <QCoreApplication>
#include <QNetworkInterface>
#include <QTcpServer>

#include <csignal>
#include <sys/prctl.h>

namespace kb {
namespace {

constexpr int kStartLimitMs = 10'000;
constexpr auto kLoopback = "127.0.0.1";
constexpr int kStopLimitMs = 1000;

// The standard port if it is free, as a router may forward that one.
QStringList networkArguments()
{
    const bool free = QTcpServer().listen(QHostAddress::Any, kStandardPort);
    return {"--listen", "::", "--port", QString::number(free ? kStandardPort : 0)};
}

QString networkHost()
{
    for (const QNetworkInterface& interface : QNetworkInterface::allInterfaces()) {
        for (const QNetworkAddressEntry& entry : interface.addressEntries()) {
            if (interface.flags().testFlag(QNetworkInterface::IsRunning) &&
                entry.ip().protocol() == QAbstractSocket::IPv4Protocol && entry.ip().isGlobal()) {
                return entry.ip().toString();
            }
        }
    }
    return kLoopback;
}

} // namespace

LocalServer::LocalServer(bool openToNetwork) : m_host(openToNetwork ? networkHost() : kLoopback)
{
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(QCoreApplication::applicationDirPath() + "/kartbattle-server",
                    QStringList("--one-room") +
                        (openToNetwork ? networkArguments() : QStringList{"--port", "0"}));
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(kStartLimitMs)) {
            throw InputError(
                ("Could not start " + m_process.program() + ": " + m_process.errorString())
                    .toStdString());
        }
    }
    m_address = QString(m_process.readLine()).trimmed().section(' ', -1);
    m_address.setHost(kLoopback);
}

LocalServer::~LocalServer()
{
    m_process.terminate();
    if (!m_process.waitForFinished(kStopLimitMs)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

} // namespace kb
