// A client's end of the UDP lane. It begins afresh whenever it has heard nothing for a while, which
// also mends a lane whose address a router has changed.
#pragma once

#include "net/transport.h"
#include "shell/dtls.h"

#include <QDtls>
#include <QTimer>

namespace kb {

class UdpLane : public QObject {
public:
    // The address is the one that the WebSocket reached.
    UdpLane(LaneOffer offer, const QHostAddress& reached,
            std::function<void(const SocketNews&)> post);

    void send(ByteView bytes);

private:
    void begin();
    void read();

    LaneOffer m_offer;
    std::function<void(const SocketNews&)> m_post;
    QList<QHostAddress> m_addresses; // tried in turn
    qsizetype m_attempts = 0;
    QUdpSocket m_socket;
    std::unique_ptr<QDtls> m_dtls;
    QTimer m_watchdog;
    bool m_hasHeard = false;
    Incoming m_incoming;
};

} // namespace kb
