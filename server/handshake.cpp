#include "server/handshake.h"

#include "server/log.h"
#include "shell/steady_clock.h"

#include <QSslSocket>
#include <QTimer>

namespace kb {
namespace {

constexpr char kTlsHandshakeRecord = 0x16;

Page pageOf(Refusal refusal)
{
    if (refusal == Refusal::ServerConnections) {
        return refusalPage(503, "The server is full");
    }
    return refusalPage(429, refusal == Refusal::AddressConnections
                                ? "Too many connections from your address"
                                : "Too many new connections from your address; wait a minute");
}

} // namespace

Handshake::Handshake(std::unique_ptr<QTcpSocket> socket, std::unique_ptr<Gate::Pass> pass,
                     Commons& commons, const Taker& take, QObject* parent)
    : QObject(parent),
      m_pass(std::move(pass)),
      m_socket(std::move(socket)),
      m_commons(commons),
      m_take(take)
{
    m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1); // Qt WebSockets would not
    m_socket->setReadBufferSize(kMaxRequestBytes);
    // Queued, as a socket cannot be moved to another thread from inside its own signal.
    connect(m_socket.get(), &QTcpSocket::readyRead, this, &Handshake::read, Qt::QueuedConnection);
    connect(m_socket.get(), &QTcpSocket::disconnected, this, &QObject::deleteLater);
    const Time limit = commons.settings.limits.handshake;
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(limit), this, [this] {
        if (!m_done) {
            refuse(Refusal::Handshake, refusalPage(408, "The request took too long"));
        }
        deleteLater();
    });
}

// One who forgot the second s of wss:// is told so, in the clear.
bool Handshake::isSecured()
{
    auto* tls = qobject_cast<QSslSocket*>(m_socket.get());
    if (!tls || tls->mode() != QSslSocket::UnencryptedMode) {
        return !tls || tls->isEncrypted();
    }
    if (tls->peek(1).startsWith(kTlsHandshakeRecord)) {
        tls->startServerEncryption();
    } else {
        refuse(Refusal::Handshake, refusalPage(426, "This server needs wss:// or https://"));
    }
    return false;
}

void Handshake::read()
{
    if (m_done || !m_socket->isOpen() || !isSecured()) {
        return;
    }
    const HttpRequest request = parseRequest(m_socket->peek(kMaxRequestBytes));
    if (request.state == HttpRequest::State::TooLong) {
        refuse(Refusal::Handshake, refusalPage(431, "The request is too long"));
    } else if (request.state == HttpRequest::State::Malformed) {
        refuse(Refusal::Handshake, refusalPage(400, "This server answers only GET and HEAD"));
    } else if (request.state == HttpRequest::State::Complete && findClient(request)) {
        respond(request);
    }
}

bool Handshake::findClient(const HttpRequest& request)
{
    const QList<Subnet>& proxies = m_commons.settings.trustedProxies;
    const QHostAddress client = clientBehind(m_pass->address(), request.forwardedFor, proxies);
    if (client.isNull()) {
        refuse(Refusal::Handshake, refusalPage(400, "X-Forwarded-For names no address"));
        return false;
    }
    if (client != m_pass->address()) {
        m_pass.reset(); // first, or the connection would count twice
        m_pass =
            std::make_unique<Gate::Pass>(m_commons.gate, client, client.isLoopback(), steadyNow());
    } else if (static bool warned = false; proxies.isEmpty() && !request.forwardedFor.isEmpty() &&
                                           !std::exchange(warned, true)) {
        qCWarning(serverLog).noquote()
            << client.toString()
            << "sent X-Forwarded-For. If it is your proxy, name it in trusted_proxies, or all "
               "players share the limits of one address.";
    }
    return true;
}

// A full server still answers those who watch over it.
void Handshake::respond(const HttpRequest& request)
{
    const std::optional<Refusal> refusal = m_pass->refusal();
    if (refusal && (request.isUpgrade || refusal != Refusal::ServerConnections)) {
        refuse(*refusal, pageOf(*refusal));
    } else if (request.isUpgrade) {
        handOver(request.path);
    } else {
        answer(statusPage(request.path, m_commons), !request.isHead);
    }
}

void Handshake::handOver(const QByteArray& path)
{
    m_done = true;
    m_socket->disconnect(this);
    m_socket->moveToThread(nullptr);
    m_take({std::move(m_pass), std::move(m_socket), destinationOf(path.toStdString())});
    deleteLater();
}

void Handshake::refuse(Refusal refusal, const Page& page)
{
    m_commons.metrics.noteRefusal(refusal, m_pass->address().toString());
    answer(page);
}

void Handshake::answer(const Page& page, bool withBody)
{
    m_done = true;
    if (m_socket->state() != QAbstractSocket::ConnectedState) {
        return;
    }
    m_socket->readAll(); // closing with unread data would reset the connection, and lose the answer
    m_socket->write("HTTP/1.1 " + page.status + "\r\nContent-Type: " + page.type +
                    "\r\nContent-Length: " + QByteArray::number(page.body.size()) +
                    "\r\nConnection: close\r\n\r\n" + (withBody ? page.body : QByteArray()));
    m_socket->flush();
    m_socket->disconnectFromHost();
}

} // namespace kb
