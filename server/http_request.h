// What the server needs to know of a request before it answers or upgrades it. Qt reads the
// WebSocket handshake itself, but only on the thread that will keep the socket.
#pragma once

#include <QByteArray>

namespace kb {

inline constexpr qsizetype kMaxRequestBytes = 8192;

struct HttpRequest {
    enum class State : uint8_t { Incomplete, Complete, TooLong, Malformed };

    State state = State::Incomplete;
    bool isHead = false;
    bool isUpgrade = false;
    QByteArray path;         // decoded, and without its query
    QByteArray forwardedFor; // every X-Forwarded-For, joined with commas
};

// Takes all that has come so far. Anything but GET or HEAD is malformed, from its first byte.
HttpRequest parseRequest(QByteArrayView bytes);

} // namespace kb
