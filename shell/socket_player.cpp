#include "shell/socket_player.h"

#include "shell/steady_clock.h"

namespace kb {
namespace {

PlayerSetup withPathOf(const QUrl& address, PlayerSetup setup)
{
    setup.request.path = address.path().toStdString();
    return setup;
}

} // namespace

SocketPlayer::SocketPlayer(const QUrl& address, PlayerSetup setup, std::shared_ptr<Driver> driver,
                           const std::function<void()>& onNews)
    : m_socket(address,
               [this, onNews] {
                   m_due = {};
                   onNews();
               }),
      m_player(m_socket, withPathOf(address, std::move(setup)), std::move(driver))
{}

void SocketPlayer::advance()
{
    const Time now = steadyNow();
    m_due = Time::max();
    m_socket.deliver(now);
    m_player.advance(now);
    m_due = std::min(m_due, m_player.nextDue(now));
}

} // namespace kb
