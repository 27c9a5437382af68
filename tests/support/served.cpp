#include "support/served.h"
#include "support/decode.h"

#include <QJsonDocument>
#include <QSslSocket>
#include <QTcpServer>

#include <limits>

namespace kb {

QByteArray answerTo(const QByteArray& request, const QUrl& server)
{
    QSslSocket socket;
    if (server.scheme() == "wss") {
        socket.connectToHostEncrypted(server.host(), quint16(server.port()));
    } else {
        socket.connectToHost(server.host(), quint16(server.port()));
    }
    socket.write(request);
    QByteArray answer;
    QObject::connect(&socket, &QIODevice::readyRead, [&] { answer += socket.readAll(); });
    if (!QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; },
                         kPatienceMs)) {
        failCurrentTest("Timeout: " + server.authority() + " did not close the connection after " +
                        request.left(40).simplified());
    }
    return answer;
}

QByteArray pageAt(const QByteArray& path, const QUrl& server)
{
    const QByteArray answer =
        answerTo("GET " + path + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n", server);
    return answer.mid(answer.indexOf("\r\n\r\n") + 4);
}

QJsonArray roomsAt(const QUrl& server)
{
    const QByteArray body = pageAt("/rooms", server);
    const QJsonValue rooms = QJsonDocument::fromJson(body).object().value("rooms");
    if (!rooms.isArray()) {
        failCurrentTest("/rooms returned no 'rooms' array: '" + body + "'");
    }
    return rooms.toArray();
}

double metricAt(const QUrl& server, const QByteArray& name)
{
    for (const QByteArray& line : pageAt("/metrics", server).split('\n')) {
        if (line.startsWith(name + ' ')) {
            return line.mid(name.size() + 1).toDouble();
        }
    }
    return std::numeric_limits<double>::quiet_NaN();
}

double refusalsAt(const QUrl& server, const QByteArray& reason)
{
    return metricAt(server, "kartbattle_refusals_total{reason=\"" + reason + "\"}");
}

int freePort()
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

Certificates::Certificates()
{
    const auto make = [&](const QString& name, const QStringList& more) {
        Program openssl("openssl", QStringList{"req", "-x509", "-noenc", "-days", "2", "-newkey",
                                               "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-subj",
                                               "/CN=" + name, "-keyout", filePath(name + ".key"),
                                               "-out", filePath(name + ".pem")} +
                                       more);
        if (openssl.finish() != 0) {
            failCurrentTest("openssl could not create " + name + ".pem\n" + openssl.errors);
        }
    };
    make("authority", {});
    make("server",
         {"-CA", filePath("authority.pem"), "-CAkey", filePath("authority.key"), "-addext",
          "subjectAltName=DNS:localhost", "-addext", "basicConstraints=CA:FALSE"});
}

BareClient::BareClient(const QUrl& address, const std::optional<Hello>& hello,
                       const QByteArray& forwardedFor)
{
    connect(this, &QWebSocket::connected, this, [this, hello] {
        if (hello) {
            send(*hello);
        }
    });
    connect(this, &QWebSocket::disconnected, this, [this] { failed = true; });
    connect(this, qOverload<QAbstractSocket::SocketError>(&QWebSocket::error), this,
            [this] { failed = true; });
    connect(this, &QWebSocket::binaryMessageReceived, this, [this](const QByteArray& bytes) {
        const ServerMessage message =
            decodeServerMessage(Bytes(bytes.begin(), bytes.end())).value();
        if (const auto* greeting = std::get_if<Welcome>(&message)) {
            welcome = *greeting;
        } else if (const auto* parting = std::get_if<Farewell>(&message)) {
            farewell = *parting;
        } else if (const auto* lane = std::get_if<LaneOffer>(&message)) {
            offer = *lane;
        }
    });
    QNetworkRequest request(address);
    if (!forwardedFor.isEmpty()) {
        request.setRawHeader("X-Forwarded-For", forwardedFor);
    }
    open(request);
}

void BareClient::send(const ClientMessage& message)
{
    const Bytes bytes = encoded(message);
    sendBinaryMessage(QByteArrayView(bytes).toByteArray());
}

BareClient& BareClient::settled()
{
    if (!QTest::qWaitFor([this] { return welcome || farewell || failed; }, kPatienceMs)) {
        failCurrentTest("Timeout: no reply to a Hello on " + requestUrl().toString());
    }
    return *this;
}

QString BareClient::complaint() const
{
    return farewell ? asText(farewell->text) : welcome ? QString() : errorString();
}

} // namespace kb
