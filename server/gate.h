// The limits on connections, and on what one address may do. Any thread may ask.
#pragma once

#include "net/allowance.h"
#include "server/settings.h"

#include <mutex>

namespace kb {

// An IPv6 address counts by its /64, which is what one customer gets.
Origin originOf(const QHostAddress& address);

bool isAmong(const QHostAddress& address, const QList<Subnet>& subnets);

// A socket that takes both families gives an IPv4 peer as ::ffff:a.b.c.d.
QHostAddress unmapped(const QHostAddress& address);

// The client that trusted proxies speak for; the peer itself if it is none of them. Null if a
// proxy names something that is no address.
QHostAddress clientBehind(const QHostAddress& peer, const QByteArray& forwardedFor,
                          const QList<Subnet>& trustedProxies);

class Gate {
public:
    // One connection's place in the counts, for as long as it lives.
    class Pass {
    public:
        Pass(Gate& gate, const QHostAddress& address, bool exempt, Time now);
        Pass(const Pass&) = delete;
        Pass& operator=(const Pass&) = delete;
        ~Pass();

        const QHostAddress& address() const { return m_address; }
        Origin origin() const { return m_origin; }
        // The limit that this connection is past.
        std::optional<Refusal> refusal() const { return m_refusal; }

        bool mayGuess(Time now) const;
        void noteWrongGuess(Time now) const;
        bool mayOpenRoom(Time now) const;

    private:
        Gate& m_gate;
        QHostAddress m_address;
        Origin m_origin;
        bool m_exempt;
        std::optional<Refusal> m_refusal;
    };

    explicit Gate(const Limits& limits) : m_limits(limits) {}

    // For a UDP lane, which counts as a new connection.
    bool mayShakeHands(const QHostAddress& address, Time now);

    int connections() const;
    size_t addressesKnown() const;
    // Forgets the addresses that have no connection, and owe nothing.
    void sweep(Time now);

private:
    struct Account {
        int connections = 0;
        Allowance arrivals;
        Allowance guesses;
        Allowance rooms;
    };

    Account& accountOf(Origin origin);

    const Limits m_limits;
    mutable std::mutex m_mutex;
    std::unordered_map<Origin, Account> m_accounts;
    int m_connections = 0;
};

} // namespace kb
