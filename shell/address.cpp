#include "shell/address.h"

#include "net/room/destination.h"
#include "tuning/input_error.h"
#include "wire/messages.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace kb {
namespace {

constexpr int kTlsPort = 443;

} // namespace

QUrl parseAddress(const QString& typed)
{
    // Chat programs put addresses in brackets or quotes, and sentences put a stop after them.
    QString text = QString(typed).remove(QRegularExpression(R"(^[\s<"'(]+|[\s>"').,]+$)"));
    if (QHostAddress(text).protocol() == QAbstractSocket::IPv6Protocol) {
        text = "[" + text + "]";
    }
    QUrl url(text.contains("://") ? text : "ws://" + text, QUrl::StrictMode);
    if (url.scheme() == "https" || (!text.contains("://") && url.port() == kTlsPort)) {
        url.setScheme("wss");
    } else if (url.scheme() == "http") {
        url.setScheme("ws");
    }
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "ws" && url.scheme() != "wss")) {
        throw InputError("'" + typed.toStdString() +
                         "' is not a server's address, such as ws://HOST:PORT/room/CODE");
    }
    if (url.scheme() == "ws") {
        url.setPort(url.port(kStandardPort));
    }
    return url.adjusted(QUrl::RemoveFragment | QUrl::RemoveQuery | QUrl::RemoveUserInfo);
}

QUrl parseRoomAddress(const QString& server, const QString& room)
{
    // Codes are read out and written down in pieces.
    const QString code = QString(room).remove(QRegularExpression("[\\s-]"));
    const bool isCode = size_t(code.size()) >= kShortestCode &&
                        size_t(code.size()) <= kLongestCode &&
                        isRoomCode(code.toUpper().toStdString());
    if (!isCode && !code.isEmpty() && !code.startsWith('/')) {
        if (!code.contains(QRegularExpression("[.:/]"))) {
            throw InputError("A room's code has six letters and digits, or up to eight.");
        }
        return parseAddress(room);
    }
    if (server.trimmed().isEmpty()) {
        throw InputError(isCode ? "A code needs the address of its server too."
                                : "Give a server's address.");
    }
    QUrl url = parseAddress(server);
    if (!code.isEmpty()) {
        url.setPath(isCode ? "/room/" + code.toUpper() : code);
    }
    return url;
}

} // namespace kb
