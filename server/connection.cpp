#include "server/connection.h"

#include "shell/steady_clock.h"
#include "shell/text.h"

#include <QThread>
#include <QTimer>
#include <QWebSocketServer>

#include <netinet/in.h>
#include <netinet/tcp.h>

namespace kb {
namespace {

// Time for a client to read its farewell and hang up. Closing first could reset the connection.
constexpr std::chrono::seconds kLinger{1};

// Qt parses all that it has read before it returns, so it is given only so much at a time.
constexpr qint64 kBytesPerReading = 16384;

// Bytes that are no message's: the heads of frames, pings and pongs. Play needs about 400 a second.
constexpr Rate kFramingRate{2048, 16384};

// A client can acknowledge what it has not read, so what waits for it has a limit too.
constexpr qint64 kMostUnsent = 4 * qint64{kMaxMessageBytes};
constexpr int kSystemBufferBytes = 128 * 1024;

} // namespace

Connection::Connection(PeerId peer, Arrival& arrival, Owner& owner)
    : m_peer(peer),
      m_owner(owner),
      m_pass(std::move(arrival.pass)),
      m_tcp(arrival.socket.release()),
      m_framing(kFramingRate)
{
    m_tcp->moveToThread(QThread::currentThread());
    m_tcp->setParent(this);
    m_tcp->setSocketOption(QAbstractSocket::SendBufferSizeSocketOption, kSystemBufferBytes);
    // Queued, as a write can find the socket closed, and the lobby may be what wrote.
    connect(
        m_tcp, &QTcpSocket::disconnected, this,
        [this] {
            const bool tooBig =
                m_socket && m_socket->closeCode() == QWebSocketProtocol::CloseCodeTooMuchData;
            lose(tooBig ? std::optional(Refusal::MessageSize) : std::nullopt);
            deleteLater();
        },
        Qt::QueuedConnection);
    connect(m_tcp, &QTcpSocket::readyRead, this,
            [this] { m_unexplained = m_tcp->bytesAvailable(); });

    // One for each connection, as it does not say which socket it has upgraded.
    auto* upgrader = new QWebSocketServer("KartBattle", QWebSocketServer::NonSecureMode, this);
    connect(upgrader, &QWebSocketServer::newConnection, this, [this, upgrader] {
        upgraded(upgrader->nextPendingConnection());
        upgrader->deleteLater();
    });
    upgrader->handleConnection(m_tcp);
}

// The WebSocket writes to the TCP socket as it ends, and neither may call back by then.
Connection::~Connection()
{
    if (m_tcp) {
        m_tcp->disconnect(this);
    }
    delete m_socket;
}

void Connection::upgraded(QWebSocket* socket)
{
    m_socket = socket;
    socket->setParent(this);
    socket->setMaxAllowedIncomingFrameSize(kMaxMessageBytes);
    socket->setMaxAllowedIncomingMessageSize(kMaxMessageBytes);
    connect(socket, &QWebSocket::binaryFrameReceived, this,
            [this](const QByteArray& frame) { m_unexplained -= frame.size(); });
    connect(socket, &QWebSocket::binaryMessageReceived, this, [this](const QByteArray& message) {
        if (!m_closed) {
            m_owner.receive(*this, bytesOf(message));
        }
    });
    // The protocol has no text, so this is as malformed as an empty message.
    connect(socket, &QWebSocket::textMessageReceived, this, [this] {
        if (!m_closed) {
            m_owner.receive(*this, {});
        }
    });
    connect(m_tcp, &QTcpSocket::readyRead, this, &Connection::meterReading); // after Qt's own
}

void Connection::meterReading()
{
    if (m_closed) {
        return;
    }
    const qint64 left = m_tcp->bytesAvailable(); // of a frame that is not yet whole
    m_tcp->setReadBufferSize(left + kBytesPerReading);
    if (m_tcp->isOpen() && !m_framing.spend(double(m_unexplained - left), steadyNow())) {
        lose(Refusal::MessageRate);
    }
}

bool Connection::send(ByteView bytes)
{
    if (!m_socket || !m_tcp || m_tcp->bytesToWrite() > kMostUnsent) {
        return false;
    }
    m_socket->sendBinaryMessage(borrowed(bytes));
    return !std::exchange(m_hasUnsent, true);
}

void Connection::flush()
{
    m_hasUnsent = false;
    if (m_tcp) {
        const bool overfull = m_tcp->bytesToWrite() > kMostUnsent;
        m_tcp->flush();
        if (overfull) {
            lose(Refusal::SlowReader);
        }
    }
}

void Connection::lose(std::optional<Refusal> refusal)
{
    if (!m_closed) {
        m_owner.lose(*this, refusal);
    }
}

void Connection::close()
{
    m_closed = true;
    if (m_tcp) {
        m_tcp->disconnect(SIGNAL(readyRead()));
        m_tcp->setReadBufferSize(kBytesPerReading);
    }
    QTimer::singleShot(kLinger, this, &QObject::deleteLater);
}

Time Connection::waited() const
{
    tcp_info info{};
    socklen_t size = sizeof info;
    getsockopt(int(m_tcp->socketDescriptor()), IPPROTO_TCP, TCP_INFO, &info, &size);
    return fromMilliseconds(info.tcpi_last_data_recv);
}

} // namespace kb
