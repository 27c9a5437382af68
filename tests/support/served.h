// What tests of real servers share: plain requests, metrics, certificates and bare WebSockets.
#pragma once

#include "support/checks.h"
#include "support/programs.h"

#include <QJsonArray>
#include <QTemporaryDir>
#include <QWebSocket>

#define SOON(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, kb::kPatienceMs)

namespace kb {

// All that comes back before the server hangs up. It speaks TLS to a wss:// address. A timeout
// fails the test.
QByteArray answerTo(const QByteArray& request, const QUrl& server);
QByteArray pageAt(const QByteArray& path, const QUrl& server);
// Fails the test if the response is not a room list.
QJsonArray roomsAt(const QUrl& server);
// The name has its labels, if it has any. Returns NaN, which is within no bound, if the page lacks
// it.
double metricAt(const QUrl& server, const QByteArray& name);
double refusalsAt(const QUrl& server, const QByteArray& reason);

int freePort();

// A folder with authority.pem, and server.pem and server.key for localhost, which that signed.
class Certificates : public QTemporaryDir {
public:
    Certificates();
};

// A client that says only what a test tells it to, perhaps as if through a proxy.
class BareClient : public QWebSocket {
public:
    explicit BareClient(const QUrl& address, const std::optional<Hello>& hello = Hello{},
                        const QByteArray& forwardedFor = {});
    ~BareClient() override { disconnect(); }

    void send(const ClientMessage& message);
    // Waits for the first welcome, a farewell, or the end of the connection. A timeout fails the
    // test.
    BareClient& settled();
    // What the server said against it, or nothing.
    QString complaint() const;

    std::optional<Welcome> welcome;
    std::optional<Farewell> farewell;
    std::optional<LaneOffer> offer;
    bool failed = false;
};

} // namespace kb
