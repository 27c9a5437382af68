#include "shell/online_player.h"

#include "shell/steady_clock.h"

namespace kb {

// News restarts the timer, so that all of a burst is read before the player sees any of it.
OnlinePlayer::OnlinePlayer(const QUrl& address, PlayerSetup setup, std::shared_ptr<Driver> driver)
    : m_player(address, std::move(setup), std::move(driver), [this] { m_timer.start(0); })
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &OnlinePlayer::advance);
    m_timer.start(0);
}

void OnlinePlayer::advance()
{
    const std::scoped_lock lock(m_mutex);
    m_player.advance();
    m_timer.start(timerDelayUntil(m_player.nextDue()));
}

void OnlinePlayer::leave()
{
    const std::scoped_lock lock(m_mutex);
    m_player.player().leave(steadyNow());
}

} // namespace kb
