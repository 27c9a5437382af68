// A client behind a modelled link, with someone at the controls. The window, the lab and the tests
// all play through this.
#pragma once

#include "net/client/client.h"
#include "net/link/link.h"

namespace kb {

struct PlayerSetup {
    JoinRequest request;
    ClientSettings settings;
    LinkProfile link;
    uint32_t seed = 1; // of the link's luck
};

class Player {
public:
    Player(Socket& socket, const PlayerSetup& setup, std::shared_ptr<Driver> driver)
        : m_link(socket, setup.link, setup.seed),
          m_client(m_link, setup.request, setup.settings),
          m_driver(std::move(driver))
    {}

    void advance(Time now)
    {
        m_link.advance(now);
        m_client.advance(*m_driver, now);
        m_link.advance(now);
    }
    Time nextDue(Time now) const
    {
        return std::min(m_client.nextDue(now), m_link.nextDue().value_or(Time::max()));
    }

    void leave(Time now)
    {
        m_client.leave(now);
        m_link.flush(now);
    }

    Link& link() { return m_link; }
    Client& client() { return m_client; }
    const Client& client() const { return m_client; }

private:
    Link m_link;
    Client m_client;
    std::shared_ptr<Driver> m_driver;
};

} // namespace kb
