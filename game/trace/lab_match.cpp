#include "trace/lab_match.h"

#include "net/client/peer_replica.h"
#include "sim/compare.h"
#include "tuning/input_error.h"

#include <iomanip>
#include <ranges>
#include <sstream>

namespace kb {

void LabMatch::SnapWatch::onMeasurements(const Measurements& measurements)
{
    constexpr Time kRecovery{2};
    for (const Sample& sample : measurements.samples) {
        count += int(sample.seat == machine.client().replica()->seat() &&
                     sample.get(Series::Correction) > kSnap &&
                     machine.player.link().sinceOutage(machine.clock) >= kRecovery);
    }
}

void LabMatch::PeerWatch::onState(const State& state)
{
    const Client& peer = client.getClient();
    hashes.claim(state.world.tick) = hashWorld(state.world);
    if (match.m_isRelaying && peer.getEpoch() == match.m_epoch &&
        state.world.tick > match.m_world.tick) {
        match.m_world = state.world;
        match.m_referee.noteServerTick(
            state.world, state.events,
            peer.replica() ? peer.replica()->tunings().at(state.world.tick) : match.m_setup.tuning);
    }
}

bool LabMatch::peersAreUnderWay() const
{
    return std::ranges::all_of(m_peerWatches, [](const PeerWatch& peer) {
        return dynamic_cast<const PeerReplica*>(peer.client.getClient().replica()) ||
               !peer.client.isRunning();
    });
}

// Of the server's world, or of each peer's on the last tick that all have reached. Peers that have
// gone count only if all have.
std::set<uint64_t> LabMatch::finalHashes() const
{
    const bool isAnyRunning = std::ranges::any_of(m_clients, &LabClient::isRunning);
    auto peers = m_peerWatches | std::views::filter([&](const PeerWatch& peer) {
                     return m_isRelaying && peer.client.getClient().replica() &&
                            peer.client.isRunning() == isAnyRunning;
                 });
    Tick last = m_world.tick;
    for (const PeerWatch& peer : peers) {
        last = std::min(last, peer.client.getClient().replica()->confirmed().tick);
    }
    std::set<uint64_t> hashes;
    for (const PeerWatch& peer : peers) {
        if (const uint64_t* hash = peer.hashes.find(last)) {
            hashes.insert(*hash);
        }
    }
    return hashes.empty() ? std::set{hashWorld(m_world)} : hashes;
}

LabMatch::LabMatch(const LabMatchSetup& setup, LabMatchObserver* observer)
    : m_setup(setup),
      m_observer(observer),
      m_network({.arena = setup.arena,
                 .arenas = setup.arenas,
                 .graceTicks = setup.reconnectTicks,
                 .firstTick = setup.firstTick,
                 .offersEveryArena = true},
                setup.seed),
      m_random{~setup.seed}
{
    setup.arenaCache->insert(setup.arena);
    m_network.arenaCache = setup.arenaCache;
    m_network.arenaLoadLatency = setup.arenaLoadLatency;
    m_network.meanTickCost = setup.meanTickCost;
    m_network.afterServerTick = [this] {
        if (const Room* room = findRoom()) {
            recordServerTick(*room);
        }
    };
    addClient();
    waitUntilSeated();
    while (int(m_clients.size()) < setup.karts) {
        addClient();
        m_network.run(
            fromMilliseconds(1 + m_random.below(20))); // so that no two clocks are in step
    }
    waitUntilSeated();
    const bool startsByItself =
        !setup.hasWarmUp && setup.maxKarts.value_or(setup.karts) == setup.karts;
    while (startsByItself && !peersAreUnderWay()) {
        m_network.run(fromMilliseconds(1));
    }
    for (const LabClient& client : m_clients) {
        client.getClient().resetTally();
    }
}

const Room* LabMatch::findRoom()
{
    const auto& rooms = m_network.lobby().rooms();
    return rooms.empty() ? nullptr : &rooms.begin()->second;
}

void LabMatch::recordServerTick(const Room& room)
{
    if (std::exchange(m_epoch, room.getEpoch()) != room.getEpoch()) {
        m_referee.beginEpoch(room.settings().arena);
    }
    m_isRelaying = room.isRelaying();
    if (!m_isRelaying) {
        m_world = room.world();
        m_referee.noteServerTick(m_world, room.lastEvents(), room.tuning());
    }
    if (m_observer) {
        m_observer->onServerTick(room);
    }
}

void LabMatch::addClient(const LabClient* predecessor)
{
    const bool isFirst = m_clients.empty();
    const std::string name =
        predecessor ? predecessor->name : "Bot " + std::to_string(m_clients.size() + 1);
    const PlayerSetup player{
        {.path = isFirst ? "/new" : "/room/" + m_clients.front().getClient().standing().roomCode,
         .name = name,
         .setup = RoomSetup{.karts = m_setup.maxKarts.value_or(m_setup.karts),
                            .fillTo = m_setup.botFill,
                            .tuning = m_setup.tuning,
                            .mode = m_setup.mode,
                            .items = m_setup.items,
                            .skill = m_setup.skill,
                            .warmUp = m_setup.hasWarmUp,
                            .spectators = m_setup.hasSpectatorSlots,
                            .netcode = m_setup.netcode},
         .arenaCache = m_setup.arenaCache,
         .token = predecessor ? predecessor->getClient().standing().token : std::nullopt},
        {.view = m_setup.view,
         .local = m_setup.tuning,
         .inspect = {m_setup.inspectsTicks, isFirst && m_setup.watcher},
         .skew = isFirst && m_setup.skew,
         .transport = m_setup.transport},
        predecessor ? predecessor->machine.player.link().getProfile() : m_setup.link,
        m_random.next()};
    const auto driver = std::make_shared<LabDriver>(m_random.next(), m_setup.skill);
    const LabClient& added = m_clients.emplace_back(name, m_network.add(player, driver), driver);
    added.machine.cable.origin = (predecessor ? *predecessor : added).machine.cable.origin;

    Client& client = added.getClient();
    ClientObserver& witness = m_referee.addWitness();
    m_witnesses.push_back(&witness);
    client.observe(witness);
    client.observe(m_snapWatches.emplace_back(added.machine));
    if (m_setup.netcode != Netcode::Server) {
        client.observe(m_peerWatches.emplace_back(*this, added));
    }
    if (isFirst && m_setup.watcher) {
        client.observe(*m_setup.watcher);
    }
    if (m_observer) {
        m_observer->onClientAdded(added);
    }
}

void LabMatch::waitUntilSeated()
{
    for (const LabClient& client : m_clients) {
        while (!client.getClient().replica()) {
            if (!client.isRunning()) {
                throw InputError(client.getClient().standing().explanation);
            }
            m_network.run(fromMilliseconds(1));
        }
    }
}

// A client's time ends when it does, or the report's rates would be too low.
void LabMatch::play(Time span)
{
    constexpr int64_t kSliceMs = 10;
    for (int64_t leftMs = std::llround(span.count() * 1000); leftMs > 0; leftMs -= kSliceMs) {
        const int64_t sliceMs = std::min(leftMs, kSliceMs);
        m_playedMs += std::ranges::any_of(m_clients, &LabClient::isRunning) ? sliceMs : 0;
        for (const auto& [client, witness] : std::views::zip(m_clients, m_witnesses)) {
            if (client.isRunning()) {
                client.activeTime += fromMilliseconds(double(sliceMs));
            } else if (witness) {
                m_referee.detachWitness(*std::exchange(witness, nullptr));
            }
        }
        m_network.run(fromMilliseconds(double(sliceMs)));
    }
}

Tally LabMatch::tally() const
{
    Tally total{.clients = 0};
    for (const LabClient& client : m_clients) {
        total.merge(client.getClient().tally());
    }
    return total;
}

bool LabMatch::foundFault() const
{
    const Tally total = tally();
    return total.desyncs > 0 || total.lostSeats > 0 || m_referee.escapes() > 0 ||
           finalHashes().size() > 1;
}

Report LabMatch::report() const
{
    const Tally total = tally();
    std::ostringstream hash;
    hash << std::hex << std::setfill('0') << std::setw(16) << *finalHashes().begin();

    Time clientTime{};
    for (const LabClient& client : m_clients) {
        clientTime += client.activeTime;
    }
    Report report = reportOf(total, double(m_playedMs) / 1000,
                             std::max(m_setup.karts, m_setup.botFill), clientTime.count());
    double unexplainedSnaps = 0;
    for (const SnapWatch& watch : m_snapWatches) {
        unexplainedSnaps += watch.count;
    }
    report.push_back({"snaps_outside_outages", unexplainedSnaps});
    report.push_back({"contact_error_m", spreadOf(total.contactError)});
    std::ranges::copy(m_referee.report(), std::back_inserter(report));
    report.push_back({"rounds_finished", double(m_world.round.number)});
    report.push_back({"distinct_hashes",
                      m_peerWatches.empty() ? Figure::Value() : double(finalHashes().size())});
    report.push_back({"world_hash", hash.str()});
    return report;
}

} // namespace kb
