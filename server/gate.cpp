#include "server/gate.h"

#include <QtEndian>

namespace kb {
namespace {

constexpr double kGuessesPerSecond = 0.1;

// For each connection that an address may have, so that a host raises them all with one setting.
constexpr Rate kArrivalRate{1.0 / 8, 4};
constexpr Rate kRoomRate{1.0 / 320, 0.5};

Rate times(int count, Rate rate)
{
    return {rate.perSecond * count, std::max(rate.reserve * count, 1.0)};
}

} // namespace

bool isAmong(const QHostAddress& address, const QList<Subnet>& subnets)
{
    return std::ranges::any_of(subnets,
                               [&](const Subnet& each) { return address.isInSubnet(each); });
}

QHostAddress unmapped(const QHostAddress& address)
{
    const bool mapped = address.isInSubnet(QHostAddress("::ffff:0:0"), 96);
    return mapped ? QHostAddress(address.toIPv4Address()) : address;
}

Origin originOf(const QHostAddress& address)
{
    const bool isIPv4 = unmapped(address).protocol() == QAbstractSocket::IPv4Protocol;
    const Q_IPV6ADDR bytes = address.toIPv6Address();
    return Origin(qFromBigEndian<quint64>(&bytes.c[isIPv4 ? 8 : 0]));
}

// A client can write what it likes at the front of the list, so it is read from the back.
QHostAddress clientBehind(const QHostAddress& peer, const QByteArray& forwardedFor,
                          const QList<Subnet>& trustedProxies)
{
    QHostAddress client = peer;
    QStringList hops = QString::fromLatin1(forwardedFor).split(',', Qt::SkipEmptyParts);
    while (!hops.isEmpty() && isAmong(client, trustedProxies)) {
        client = unmapped(QHostAddress(hops.takeLast().trimmed()));
        client.setScopeId({}); // any text may stand there
    }
    return client;
}

Gate::Account& Gate::accountOf(Origin origin)
{
    const int share = m_limits.connectionsPerAddress;
    return m_accounts
        .try_emplace(origin,
                     Account{.arrivals = Allowance(times(share, kArrivalRate)),
                             .guesses = Allowance({kGuessesPerSecond, double(m_limits.guesses)}),
                             .rooms = Allowance(times(share, kRoomRate))})
        .first->second;
}

Gate::Pass::Pass(Gate& gate, const QHostAddress& address, bool exempt, Time now)
    : m_gate(gate),
      m_address(address),
      m_origin(originOf(address)),
      m_exempt(exempt)
{
    const std::scoped_lock lock(gate.m_mutex);
    Account& account = gate.accountOf(m_origin);
    ++account.connections;
    ++gate.m_connections;
    if (!exempt && account.connections > gate.m_limits.connectionsPerAddress) {
        m_refusal = Refusal::AddressConnections;
    } else if (!exempt && !account.arrivals.spend(1, now)) {
        m_refusal = Refusal::AddressRate;
    } else if (gate.m_connections > gate.m_limits.connections) {
        m_refusal = Refusal::ServerConnections;
    }
}

Gate::Pass::~Pass()
{
    const std::scoped_lock lock(m_gate.m_mutex);
    --m_gate.accountOf(m_origin).connections;
    --m_gate.m_connections;
}

bool Gate::Pass::mayGuess(Time now) const
{
    const std::scoped_lock lock(m_gate.m_mutex);
    return m_gate.accountOf(m_origin).guesses.has(1, now);
}

void Gate::Pass::noteWrongGuess(Time now) const
{
    const std::scoped_lock lock(m_gate.m_mutex);
    m_gate.accountOf(m_origin).guesses.spend(1, now);
}

bool Gate::Pass::mayOpenRoom(Time now) const
{
    const std::scoped_lock lock(m_gate.m_mutex);
    return m_exempt || m_gate.accountOf(m_origin).rooms.spend(1, now);
}

bool Gate::mayShakeHands(const QHostAddress& address, Time now)
{
    const std::scoped_lock lock(m_mutex);
    return accountOf(originOf(address)).arrivals.spend(1, now);
}

int Gate::connections() const
{
    const std::scoped_lock lock(m_mutex);
    return m_connections;
}

size_t Gate::addressesKnown() const
{
    const std::scoped_lock lock(m_mutex);
    return m_accounts.size();
}

void Gate::sweep(Time now)
{
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_accounts, [now](const auto& entry) {
        const Account& account = entry.second;
        return account.connections == 0 && account.arrivals.isWhole(now) &&
               account.guesses.isWhole(now) && account.rooms.isWhole(now);
    });
}

} // namespace kb
