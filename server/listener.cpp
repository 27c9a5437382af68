#include "server/listener.h"

#include "server/log.h"
#include "shell/certificates.h"
#include "shell/steady_clock.h"
#include "tuning/input_error.h"

#include <QHostInfo>
#include <QSslSocket>
#include <QTcpServer>
#include <QTimer>

namespace kb {
namespace {

constexpr int kBacklog = 1024;

// Telling a refused client why takes a descriptor and perhaps TLS, so a flood is just cut off.
constexpr Rate kExplanationRate{50, 100};

} // namespace

QList<QHostAddress> addressesOf(const QString& name)
{
    if (name == "localhost") {
        return {QHostAddress(QHostAddress::LocalHost), QHostAddress(QHostAddress::LocalHostIPv6)};
    }
    const QHostAddress address(QString(name).remove('[').remove(']'));
    if (address == QHostAddress::AnyIPv6) {
        return {QHostAddress(QHostAddress::Any)}; // both families, or IPv4 where there is no other
    }
    return address.isNull() ? QHostInfo::fromName(name).addresses() : QList{address};
}

class Listener::Port : public QTcpServer {
public:
    explicit Port(Listener& listener) : QTcpServer(&listener), m_listener(listener)
    {
        setListenBacklogSize(kBacklog);
        // Qt stops accepting for good after an error, such as running out of descriptors.
        connect(this, &QTcpServer::acceptError, this, [this] {
            qCWarning(serverLog).noquote() << "cannot accept connections:" << errorString();
            QTimer::singleShot(std::chrono::seconds(1), this, &QTcpServer::resumeAccepting);
        });
    }

private:
    void incomingConnection(qintptr descriptor) override { m_listener.accept(descriptor); }

    Listener& m_listener;
};

Listener::Listener(Commons& commons, Handshake::Taker take)
    : m_commons(commons),
      m_take(std::move(take)),
      m_explanations(kExplanationRate)
{
    const ServerSettings& settings = commons.settings;
    if (!settings.certificate.isEmpty()) {
        m_tls = loadServerCertificate(settings.certificate, settings.key);
    }
    for (const QString& name : settings.listen) {
        listenOn(name);
    }
}

// A name may stand for addresses that this machine lacks, as localhost does without IPv6.
void Listener::listenOn(const QString& name)
{
    const auto number = [this] { return quint16(m_url.port(m_commons.settings.port)); };
    QString cause = "it is no address or known name";
    bool listening = false;
    for (const QHostAddress& address : addressesOf(name)) {
        auto* port = new Port(*this);
        if (port->listen(address, number())) {
            listening = true;
            m_addresses << address;
        } else {
            cause = port->errorString();
            if (port->serverError() == QAbstractSocket::AddressInUseError && !listening) {
                break;
            }
        }
        if (listening && m_url.isEmpty()) {
            const QHostAddress bound = port->serverAddress();
            m_url.setScheme(m_tls ? "wss" : "ws");
            m_url.setHost(bound == QHostAddress::Any ? "::" : bound.toString());
            m_url.setPort(port->serverPort());
        }
    }
    if (!listening) {
        CommandLine::fail(
            QString("cannot listen on %1 port %2: %3").arg(name, QString::number(number()), cause));
    }
}

void Listener::close()
{
    for (QTcpServer* port : findChildren<QTcpServer*>(Qt::FindDirectChildrenOnly)) {
        port->close();
    }
}

void Listener::rereadCertificate()
{
    if (!m_tls) {
        return;
    }
    try {
        m_tls = loadServerCertificate(m_commons.settings.certificate, m_commons.settings.key);
        qCInfo(serverLog) << "reread the certificate";
    } catch (const InputError& error) {
        qCWarning(serverLog) << "kept the old certificate:" << error.what();
    }
}

void Listener::accept(qintptr descriptor)
{
    auto socket = m_tls ? std::make_unique<QSslSocket>() : std::make_unique<QTcpSocket>();
    socket->setSocketDescriptor(descriptor);
    const QHostAddress peer = unmapped(socket->peerAddress());
    const bool exempt = peer.isLoopback() || isAmong(peer, m_commons.settings.trustedProxies);
    auto pass = std::make_unique<Gate::Pass>(m_commons.gate, peer, exempt, steadyNow());
    if (pass->refusal() && !m_explanations.spend(1, steadyNow())) {
        m_commons.metrics.noteRefusal(*pass->refusal(), peer.toString());
        return;
    }
    if (m_tls) {
        static_cast<QSslSocket&>(*socket).setSslConfiguration(*m_tls);
    }
    new Handshake(std::move(socket), std::move(pass), m_commons, m_take, this);
}

} // namespace kb
