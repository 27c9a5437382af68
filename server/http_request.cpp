#include "server/http_request.h"

#include <QList>

namespace kb {

HttpRequest parseRequest(QByteArrayView bytes)
{
    using State = HttpRequest::State;
    bytes = bytes.first(std::min(bytes.size(), kMaxRequestBytes));
    const auto mayBe = [&](QByteArrayView method) {
        return bytes.startsWith(method) || method.startsWith(bytes);
    };
    if (!mayBe("GET /") && !mayBe("HEAD /")) {
        return {State::Malformed};
    }
    const qsizetype end = bytes.indexOf("\r\n\r\n");
    if (end < 0) {
        return {bytes.size() == kMaxRequestBytes ? State::TooLong : State::Incomplete};
    }
    QByteArrayList lines = bytes.first(end).toByteArray().split('\n');
    const QByteArrayList words = lines.takeFirst().trimmed().split(' ');
    if (words.size() != 3 || !words[2].startsWith("HTTP/1.")) {
        return {State::Malformed};
    }
    HttpRequest request{.state = State::Complete,
                        .isHead = words[0] == "HEAD",
                        .path = QByteArray::fromPercentEncoding(words[1].split('?').first())};
    for (const QByteArray& line : lines) {
        const qsizetype colon = line.indexOf(':');
        const QByteArray name = line.left(colon).toLower();
        const QByteArray value = line.mid(colon + 1).trimmed();
        if (colon <= 0 || name != name.trimmed()) {
            return {State::Malformed};
        }
        if (name == "upgrade") {
            request.isUpgrade = value.toLower() == "websocket";
        } else if (name == "x-forwarded-for") {
            request.forwardedFor += (request.forwardedFor.isEmpty() ? "" : ",") + value;
        }
    }
    return request;
}

} // namespace kb
