#include "server/worker.h"

#include "bots/navigation/nav_mesh.h"
#include "server/log.h"
#include "shell/steady_clock.h"
#include "sim/modes/modes.h"

#include <QRandomGenerator>

#include <thread>

namespace kb {
namespace {

// Qt looks at every socket whenever one wakes it. With more than these, that costs more than the
// rooms do, so the worker sleeps through the tick and reads them all at once.
constexpr size_t kMostWatched = 16;

LobbySettings settingsOf(size_t index, const ServerSettings& settings)
{
    LobbySettings lobby = settings.lobby;
    lobby.shard.index = index;
    lobby.shard.count = settings.threads;
    return lobby;
}

} // namespace

Worker::Worker(size_t index, Commons& commons, MailThread& thread, LaneSockets sockets)
    : m_index(index),
      m_commons(commons),
      m_metrics(commons.metrics.workers[index]),
      m_thread(thread),
      m_lanes(std::move(sockets), commons,
              [this](PeerId peer, ByteView bytes, Time waited) {
                  receive(peer, bytes, Delivery::Datagram, waited);
              }),
      m_lobby(settingsOf(index, commons.settings), *this),
      m_pacer(steadyNow())
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Worker::tick);
}

Worker::~Worker()
{
    shutDown();
    qDeleteAll(QObjectList(children()));
}

void Worker::adopt(Arrival& arrival)
{
    const auto peer = PeerId(++m_lastPeer);
    qCInfo(connectionsLog).noquote() << "opened" << arrival.pass->address().toString();
    auto* connection = m_connections[peer] = new Connection(peer, arrival, *this);
    connection->setParent(this);
    m_lobby.connected(peer, arrival.destination, arrival.roomElsewhere);
    if (!m_timer.isActive()) {
        m_pacer = TickPacer(steadyNow());
        m_timer.start(0);
    }
}

void Worker::drain()
{
    m_lobby.drain(m_commons.settings.drainTime);
    publishRooms();
}

void Worker::shutDown()
{
    m_lobby.shutDown();
    flush();
}

void Worker::receive(Connection& connection, ByteView bytes)
{
    receive(connection.peer(), bytes, Delivery::Reliable, m_wokeAt ? connection.waited() : Time{});
}

// Clients set their clocks by when their inputs came, which is not when a sleeper reads them.
void Worker::receive(PeerId peer, ByteView bytes, Delivery delivery, Time waited)
{
    m_metrics.bytesIn += bytes.size();
    m_lobby.receive(peer, bytes, delivery, steadyNow() - std::clamp(waited, Time{}, kTickTime));
    reportClosed();
}

void Worker::lose(Connection& connection, std::optional<Refusal> refusal)
{
    if (refusal == Refusal::MessageRate) {
        refuse(connection.peer(), *refusal, "The server closed the connection: too many frames.");
    } else if (refusal) {
        noteRefusal(connection.peer(), *refusal);
    }
    close(connection.peer());
    reportClosed();
}

void Worker::send(PeerId peer, ByteView bytes, Delivery delivery)
{
    m_metrics.bytesOut += bytes.size();
    if (delivery == Delivery::Datagram) {
        m_lanes.send(peer, bytes);
        return;
    }
    const auto found = m_connections.find(peer);
    if (found != m_connections.end() && found->second->send(bytes)) {
        m_unflushed.emplace_back(found->second);
    }
}

void Worker::close(PeerId peer)
{
    if (const auto entry = m_connections.extract(peer)) {
        qCInfo(connectionsLog).noquote() << "closed" << entry.mapped()->pass().address().toString();
        entry.mapped()->close();
        m_lanes.close(peer);
        m_closed.push_back(peer);
        --m_metrics.connections;
    }
}

// Not at once, because the lobby may be what closed them.
void Worker::reportClosed()
{
    for (const PeerId peer : std::exchange(m_closed, {})) {
        m_lobby.disconnected(peer);
    }
}

uint32_t Worker::random()
{
    return QRandomGenerator::system()->generate();
}

std::optional<LaneOffer> Worker::offerLane(PeerId peer)
{
    return m_lanes.offer(peer);
}

const Gate::Pass* Worker::passOf(PeerId peer) const
{
    const auto found = m_connections.find(peer);
    return found == m_connections.end() ? nullptr : &found->second->pass();
}

Origin Worker::originOf(PeerId peer) const
{
    const Gate::Pass* pass = passOf(peer);
    return pass ? pass->origin() : Origin{};
}

bool Worker::mayGuess(PeerId peer)
{
    const Gate::Pass* pass = passOf(peer);
    return pass && pass->mayGuess(steadyNow());
}

bool Worker::mayOpenRoom(PeerId peer)
{
    const Gate::Pass* pass = passOf(peer);
    return pass && pass->mayOpenRoom(steadyNow());
}

void Worker::noteRefusal(std::optional<PeerId> peer, Refusal refusal)
{
    const Gate::Pass* pass = peer ? passOf(*peer) : nullptr;
    m_commons.metrics.noteRefusal(refusal, pass ? pass->address().toString() : "-");
    if (pass && (refusal == Refusal::WrongCode || refusal == Refusal::WrongPassword)) {
        pass->noteWrongGuess(steadyNow());
    }
}

// The log does not name a room: a private one's code is the way in.
bool Worker::claimRoom()
{
    std::atomic<int>& rooms = m_commons.metrics.rooms;
    for (int count = rooms; count < m_commons.settings.limits.rooms;) {
        if (rooms.compare_exchange_weak(count, count + 1)) {
            qCInfo(roomsLog) << "opened one on worker" << m_index << "to make" << count + 1;
            return true;
        }
    }
    return false;
}

void Worker::releaseRoom()
{
    const int count = --m_commons.metrics.rooms;
    qCInfo(roomsLog) << "closed one on worker" << m_index << "to leave" << count;
}

std::shared_ptr<const ArenaReading> Worker::readArena(const std::string& text,
                                                      const std::string& name)
{
    const auto reading = std::make_shared<ArenaReading>();
    // A player's own server has no other room to hold up, and may never need the bots' mesh.
    const bool withMesh = !m_commons.settings.lobby.oneRoom;
    m_commons.arenaThread.post([=, wanted = std::weak_ptr(reading), &thread = m_thread] {
        if (wanted.expired()) {
            return;
        }
        const ArenaReading result = ArenaReading::of(text, name);
        if (result.arena && withMesh) {
            navMeshOf(*result.arena);
        }
        thread.post([wanted, result] {
            if (const std::shared_ptr<ArenaReading> waiting = wanted.lock()) {
                *waiting = result;
            }
        });
    });
    return reading;
}

Time Worker::stopwatch() const
{
    return steadyNow();
}

void Worker::publishRooms()
{
    Listings listings;
    int players = 0;
    int karts = 0;
    for (const auto& [code, room] : m_lobby.rooms()) {
        players += room.people();
        karts += int(std::ranges::count_if(room.roster().seats, &Roster::Entry::hasKart));
        if (room.settings().isPublic && !m_commons.metrics.draining) {
            listings.push_back({code, room.people(), room.roster().karts, room.hasKartToSpare(),
                                std::string(rulesOf(room.world().round.mode).key),
                                room.settings().arena->name});
        }
    }
    m_metrics.players = players;
    m_metrics.karts = karts;
    m_commons.directory.setOwn(m_index, std::move(listings));
}

// One write for each client and tick, however many messages it got.
void Worker::flush()
{
    for (size_t index = 0; index < m_unflushed.size(); ++index) { // NOLINT: it may grow meanwhile
        if (Connection* connection = m_unflushed[index]) {
            connection->flush();
        }
    }
    m_unflushed.clear();
}

void Worker::tick()
{
    const Time now = steadyNow();
    const Time start = m_wokeAt.value_or(now);
    const Time lateness = start - m_pacer.nextDue();
    m_pacer.runUntil(now, [&](Time due, Time /*lateness*/) {
        m_lobby.tick(due, std::max(lateness, Time{}) + m_lastWork);
        reportClosed();
    });
    if (m_lobby.takeNews()) {
        publishRooms();
    }
    flush();
    m_lanes.sweep(now);
    m_lastWork = steadyNow() - start;
    m_metrics.noteTick(m_lastWork, lateness);
    rest();
}

// The event loop reads the sockets before it fires a timer.
void Worker::rest()
{
    m_wokeAt.reset();
    if (m_connections.size() > kMostWatched) {
        std::this_thread::sleep_for(m_pacer.nextDue() - steadyNow());
        m_wokeAt = steadyNow();
    }
    if (!m_connections.empty() || !m_lobby.rooms().empty()) {
        m_timer.start(timerDelayUntil(m_pacer.nextDue()));
    }
}

} // namespace kb
