// A player on a real socket in real time.
#pragma once

#include "net/player.h"
#include "shell/web_socket.h"

namespace kb {

class SocketPlayer {
public:
    // The address's path is the room to join. News makes the player due at once.
    SocketPlayer(
        const QUrl& address, PlayerSetup setup, std::shared_ptr<Driver> driver,
        const std::function<void()>& onNews = [] {});

    void advance();
    Time nextDue() const { return m_due; }
    Player& player() { return m_player; }

private:
    WebSocket m_socket;
    Player m_player;
    Time m_due{};
};

} // namespace kb
