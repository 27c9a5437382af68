#include "net/simulated_network.h"

#include "tuning/input_error.h"

namespace kb {

void SimulatedNetwork::Cable::open(const std::string& path, SocketListener& listener, Time now)
{
    close(now);
    m_listener = &listener;
    if (dead) {
        return;
    }
    if (!m_network.m_lobby) {
        m_inbox.claim() = Closure{true, "connection refused"};
        return;
    }
    m_peer = PeerId(++m_network.m_lastPeer);
    m_network.m_cables[*m_peer] = this;
    m_network.m_upward.claim() = {*m_peer, Opened{}, path};
}

void SimulatedNetwork::Cable::openLane(const LaneOffer& /*offer*/, Time /*now*/)
{
    m_inbox.claim() = LaneOpened{};
}

void SimulatedNetwork::Cable::send(ByteView bytes, Delivery delivery, Time /*now*/)
{
    if (m_peer && !dead && (delivery == Delivery::Reliable || !blocksDatagramsUp)) {
        Upward& packet = m_network.m_upward.claim();
        packet.peer = *m_peer;
        refill(packet.news, bytes, delivery);
    }
}

void SimulatedNetwork::Cable::close(Time /*now*/)
{
    if (m_peer) {
        m_network.m_cables.erase(*m_peer);
        if (!dead) {
            m_network.m_upward.claim() = {*m_peer, Closure{}};
        }
    }
    m_peer.reset();
    m_inbox.clear();
}

void SimulatedNetwork::Cable::cut()
{
    if (m_peer) {
        close({});
        m_inbox.claim() = Closure{false, "the connection was cut"};
    }
}

void SimulatedNetwork::Cable::deliver(Time now)
{
    while (!m_inbox.empty() && m_listener) {
        m_inbox.popInto(m_heard);
        m_listener->hear(m_heard, now);
    }
}

SimulatedNetwork::SimulatedNetwork(LobbySettings settings, uint32_t seed)
    : m_settings(std::move(settings)),
      m_random{seed},
      m_tickCostRandom{~seed}
{
    startServer();
}

void SimulatedNetwork::startServer()
{
    m_lobby = std::make_unique<Lobby>(m_settings, static_cast<Venue&>(*this));
    m_pacer = TickPacer(now());
}

// As a crash would: without a word to anyone.
void SimulatedNetwork::stopServer()
{
    while (!m_cables.empty()) {
        m_cables.begin()->second->cut();
    }
    m_upward.clear();
    m_lobby.reset();
}

SimulatedNetwork::Machine& SimulatedNetwork::add(const PlayerSetup& setup,
                                                 std::shared_ptr<Driver> driver)
{
    return m_machines.emplace_back(*this, setup, std::move(driver));
}

Origin SimulatedNetwork::originOf(PeerId peer) const
{
    const auto found = m_cables.find(peer);
    return found != m_cables.end() ? found->second->origin : Origin{};
}

std::shared_ptr<const ArenaReading> SimulatedNetwork::readArena(const std::string& text,
                                                                const std::string& name)
{
    ArenaReading result;
    try {
        result.arena = arenaCache->load(text, name);
    } catch (const InputError& error) {
        result.complaint = error.what();
    }
    if (arenaLoadLatency == Time{}) {
        return std::make_shared<ArenaReading>(result);
    }
    m_arenaLoads.push_back({now() + arenaLoadLatency, result, std::make_shared<ArenaReading>()});
    return m_arenaLoads.back().destination;
}

void SimulatedNetwork::send(PeerId peer, ByteView bytes, Delivery delivery)
{
    const auto found = m_cables.find(peer);
    if (found != m_cables.end() && !found->second->dead && !found->second->deaf &&
        (delivery == Delivery::Reliable || !found->second->blocksDatagramsDown)) {
        refill(found->second->m_inbox.claim(), bytes, delivery);
    }
}

std::optional<LaneOffer> SimulatedNetwork::offerLane(PeerId /*peer*/)
{
    return offersLanes ? std::optional(LaneOffer{}) : std::nullopt;
}

void SimulatedNetwork::close(PeerId peer)
{
    if (const auto entry = m_cables.extract(peer)) {
        Cable& cable = *entry.mapped();
        cable.m_peer.reset();
        if (!cable.dead && !cable.deaf) {
            cable.m_inbox.claim() = Closure{false, "the server closed the connection"};
        }
    }
    m_upward.claim() = {peer, Closure{}};
}

void SimulatedNetwork::runServer()
{
    for (; !m_arenaLoads.empty() && m_arenaLoads.front().due <= now(); m_arenaLoads.pop_front()) {
        *m_arenaLoads.front().destination = m_arenaLoads.front().result;
    }
    m_pacer.runUntil(now(), [&](Time due, Time lateness) {
        const Time cost = meanTickCost * m_tickCostRandom.between(0, 2);
        m_tickEnd = std::max(m_tickEnd, now()) + cost;
        m_lobby->tick(due, lateness + cost);
        if (afterServerTick) {
            afterServerTick();
        }
    });
    while (!m_upward.empty()) {
        m_upward.popInto(m_heard);
        const Upward& packet = m_heard;
        if (const auto* message = std::get_if<Payload>(&packet.news)) {
            m_lobby->receive(packet.peer, message->bytes, message->delivery, now());
        } else if (std::holds_alternative<Opened>(packet.news)) {
            m_lobby->connected(packet.peer, destinationOf(packet.path));
            if (const auto found = m_cables.find(packet.peer); found != m_cables.end()) {
                found->second->m_inbox.claim() = Opened{};
            }
        } else {
            m_lobby->disconnected(packet.peer);
        }
    }
}

void SimulatedNetwork::runMachine(Machine& machine) const
{
    machine.clock += fromMilliseconds(machine.clockRate);
    const bool hasMessages = !machine.cable.m_inbox.empty() && now() >= m_tickEnd;
    if (now() >= machine.frozenUntil && (machine.clock >= machine.due || hasMessages)) {
        if (hasMessages) {
            machine.cable.deliver(machine.clock);
        }
        machine.player.advance(machine.clock);
        machine.due = machine.player.nextDue(machine.clock);
    }
}

void SimulatedNetwork::run(Time span)
{
    for (int64_t left = std::llround(span.count() * 1000); left > 0; --left) {
        ++m_milliseconds;
        if (m_lobby && now() > m_tickEnd && now() >= m_serverFrozenUntil) {
            runServer();
        }
        for (Machine& machine : m_machines) {
            runMachine(machine);
        }
        for (Cable& cable : m_bareCables) {
            cable.deliver(now());
        }
    }
}

} // namespace kb
