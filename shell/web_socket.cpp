#include "shell/web_socket.h"

#include "shell/text.h"

#include <QRegularExpression>
#include <QWebSocket>

namespace kb {
namespace {

Closure closureOf(const QWebSocket& socket, const QUrl& server)
{
    // Qt gives an HTTP status only in its text, and calls every one a refused connection.
    const QRegularExpressionMatch status =
        QRegularExpression(R"(status code: (\d+) \((.{0,200}).*\)\.$)").match(socket.errorString());
    // A proxy that has no server left says so in the standard words.
    const bool turnedAway = status.hasMatch() && status.captured(2) != "Service Unavailable";
    QString cause = status.hasMatch()
                        ? status.captured(2)
                        : socket.errorString().section(": ", -1).remove(QRegularExpression("\\.$"));
    if (socket.error() == QAbstractSocket::SslHandshakeFailedError) {
        cause += cause.contains("certificate") ? " (--ca FILE names a private authority)"
                                               : " (does it serve wss://, or only ws://?)";
    }
    return {.nobodyListens =
                !turnedAway &&
                (status.hasMatch() || socket.error() == QAbstractSocket::ConnectionRefusedError),
            .detail = (server.authority() + ": " + cause).toStdString(),
            .turnedAway = turnedAway};
}

} // namespace

WebSocket::WebSocket(QUrl server, std::function<void()> onNews)
    : m_server(std::move(server)),
      m_onNews(std::move(onNews))
{}

WebSocket::~WebSocket()
{
    release();
}

void WebSocket::open(const std::string& path, SocketListener& listener, Time /*now*/)
{
    release();
    m_listener = &listener;
    m_socket = new QWebSocket;
    m_socket->setMaxAllowedIncomingFrameSize(kMaxMessageBytes);
    m_socket->setMaxAllowedIncomingMessageSize(kMaxMessageBytes);

    const auto lost = [this] {
        QObject::disconnect(m_socket, nullptr, m_socket, nullptr);
        post(closureOf(*m_socket, m_server));
    };
    QObject::connect(m_socket, &QWebSocket::disconnected, m_socket, lost);
    QObject::connect(m_socket, qOverload<QAbstractSocket::SocketError>(&QWebSocket::error),
                     m_socket, lost);
    QObject::connect(m_socket, &QWebSocket::connected, m_socket, [this] { post(Opened{}); });
    QObject::connect(
        m_socket, &QWebSocket::binaryMessageReceived, m_socket,
        [this](const QByteArray& message) { post(newsOf(bytesOf(message), Delivery::Reliable)); });

    QUrl url = m_server;
    url.setPath(QString::fromStdString(path));
    m_socket->open(url);
}

void WebSocket::openLane(const LaneOffer& offer, Time /*now*/)
{
    if (m_socket) {
        m_lane = std::make_unique<UdpLane>(offer, m_socket->peerAddress(),
                                           [this](const SocketNews& news) { post(news); });
    }
}

void WebSocket::send(ByteView bytes, Delivery delivery, Time /*now*/)
{
    if (delivery == Delivery::Datagram) {
        if (m_lane) {
            m_lane->send(bytes);
        }
    } else if (m_socket && m_socket->state() == QAbstractSocket::ConnectedState) {
        m_socket->sendBinaryMessage(borrowed(bytes));
        m_socket->flush();
    }
}

void WebSocket::close(Time /*now*/)
{
    release();
}

void WebSocket::release()
{
    if (QWebSocket* socket = std::exchange(m_socket, nullptr)) {
        QObject::disconnect(socket, nullptr, socket, nullptr);
        socket->deleteLater();
    }
    m_lane.reset();
    m_news.clear();
}

void WebSocket::post(const SocketNews& news)
{
    m_news.push_back(news);
    m_onNews();
}

void WebSocket::deliver(Time now)
{
    while (!m_news.empty()) {
        const SocketNews news = std::move(m_news.front());
        m_news.pop_front();
        m_listener->hear(news, now);
    }
}

} // namespace kb
