// A player that runs itself on the event loop of its thread, and that other threads can look into.
#pragma once

#include "shell/socket_player.h"

#include <QTimer>

#include <mutex>

namespace kb {

class OnlinePlayer : public QObject {
public:
    // The address's path is the room to join.
    OnlinePlayer(const QUrl& address, PlayerSetup setup, std::shared_ptr<Driver> driver);

    // Gives up the seat. Like the destructor, for the player's own thread.
    void leave();

    // From any thread: what the player has to send goes now, not with the next tick.
    void wake() { QMetaObject::invokeMethod(this, &OnlinePlayer::advance, Qt::QueuedConnection); }

    // From any thread. The function must not make the player send; the observers are safe in it
    // too.
    template <class Function>
    auto with(Function function)
    {
        const std::scoped_lock lock(m_mutex);
        return function(m_player.player());
    }

private:
    void advance();

    std::mutex m_mutex;
    QTimer m_timer{this};
    SocketPlayer m_player;
};

} // namespace kb
