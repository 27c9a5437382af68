// The game's client socket, on Qt WebSockets, with its UDP lane.
#pragma once

#include "shell/udp_lane.h"

#include <QUrl>

#include <deque>

class QWebSocket;

namespace kb {

// What happens on the socket waits here until its owner is ready for it.
class WebSocket : public Socket {
public:
    WebSocket(QUrl server, std::function<void()> onNews);
    ~WebSocket() override;

    void open(const std::string& path, SocketListener& listener, Time now) override;
    void openLane(const LaneOffer& offer, Time now) override;
    void send(ByteView bytes, Delivery delivery, Time now) override;
    void close(Time now) override;

    void deliver(Time now);

private:
    void post(const SocketNews& news);
    void release();

    QUrl m_server;
    std::function<void()> m_onNews;
    QWebSocket* m_socket = nullptr; // deletes itself later, as it may be in the middle of a signal
    std::unique_ptr<UdpLane> m_lane;
    SocketListener* m_listener = nullptr;
    std::deque<SocketNews> m_news;
};

} // namespace kb
