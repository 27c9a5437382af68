// The thread on which players and their sockets run, so that a slow frame makes no input late.
#pragma once

#include "shell/online_player.h"

#include <QThread>

namespace kb {

class NetworkThread {
public:
    NetworkThread()
    {
        m_thread.setObjectName("network");
        m_inside.moveToThread(&m_thread);
        m_thread.start();
    }
    NetworkThread(const NetworkThread&) = delete;
    NetworkThread& operator=(const NetworkThread&) = delete;

    ~NetworkThread()
    {
        while (!m_players.empty()) {
            remove(*m_players.back());
        }
        m_thread.quit();
        m_thread.wait();
    }

    // The observers are attached before the player first runs.
    OnlinePlayer& add(const QUrl& address, const PlayerSetup& setup,
                      const std::shared_ptr<Driver>& driver,
                      std::initializer_list<ClientObserver*> observers = {})
    {
        runInside([&] {
            m_players.push_back(std::make_unique<OnlinePlayer>(address, setup, driver));
            for (ClientObserver* observer : observers) {
                m_players.back()->with([&](Player& player) { player.client().observe(*observer); });
            }
        });
        return *m_players.back();
    }

    // The player gives up its seat.
    void remove(OnlinePlayer& player)
    {
        runInside([&] {
            player.leave();
            std::erase_if(m_players, [&](const auto& each) { return each.get() == &player; });
        });
    }

private:
    void runInside(const std::function<void()>& work)
    {
        QMetaObject::invokeMethod(&m_inside, work, Qt::BlockingQueuedConnection);
    }

    QThread m_thread;
    QObject m_inside;
    std::vector<std::unique_ptr<OnlinePlayer>> m_players;
};

} // namespace kb
