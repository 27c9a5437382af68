#include "server/server.h"

#include "bots/navigation/nav_mesh.h"
#include "server/log.h"
#include "shell/command_line.h"
#include "shell/steady_clock.h"

#include <QCoreApplication>

namespace kb {
namespace {

using namespace std::chrono_literals;

constexpr Time kWaitForHost = 10s;
constexpr auto kHousekeepingInterval = 250ms;
constexpr auto kSweepInterval = 5s;
constexpr auto kLongestFarewell = 300ms;
constexpr Time kQuickPlayGathering = 1s; // longer than a new room takes to be listed

QList<QHostAddress> laneAddresses(const ServerSettings& settings, const Listener& listener)
{
    if (!settings.udp) {
        return {};
    }
    QList<QHostAddress> addresses;
    for (const QString& name : settings.udpListen) {
        const QList<QHostAddress> named = addressesOf(name);
        if (named.isEmpty()) {
            CommandLine::fail("cannot listen for UDP on " + name +
                              ": it is no address or known name");
        }
        addresses << named;
    }
    return addresses.isEmpty() ? listener.addresses() : addresses;
}

} // namespace

Server::Server(ServerSettings settings)
    : m_commons(std::move(settings)),
      m_listener(std::make_unique<Listener>(
          m_commons, [this](Arrival arrival) { dispatch(std::move(arrival)); }))
{
    const ServerSettings& chosen = m_commons.settings;
    const auto sockets = std::make_shared<std::vector<LaneSockets>>();
    const QList<QHostAddress> addresses = laneAddresses(chosen, *m_listener);
    for (int index = 0; index < chosen.threads; ++index) {
        sockets->push_back(bindLaneSockets(chosen, addresses, m_listener->url().port(), index));
    }
    for (int index = 0; index < chosen.threads; ++index) {
        auto& quarters = m_workers.emplace_back("worker " + QString::number(index));
        quarters.thread.post([this, index, sockets, &quarters] {
            quarters.resident = std::make_unique<Worker>(index, m_commons, quarters.thread,
                                                         std::move((*sockets)[index]));
        });
    }
    if (!chosen.redis.isEmpty()) {
        m_fleet.emplace("fleet").thread.post(
            [this] { m_fleet->resident = std::make_unique<Fleet>(m_commons); });
    }
    if (chosen.lobby.oneRoom) {
        m_stopIfEmptyAt = steadyNow() + kWaitForHost;
    } else {
        // Now, or the first bot in each arena would hold a worker up.
        m_commons.arenaThread.post([&chosen] {
            navMeshOf(*chosen.lobby.arena);
            for (const std::shared_ptr<const Arena>& arena : chosen.lobby.arenas) {
                navMeshOf(*arena);
            }
        });
    }
    m_housekeeping.callOnTimeout(this, &Server::keepHouse);
    m_housekeeping.start(kHousekeepingInterval);
    m_sweeping.callOnTimeout([this] { m_commons.gate.sweep(steadyNow()); });
    m_sweeping.start(kSweepInterval);
}

Server::~Server()
{
    m_listener.reset();
    m_commons.arenaThread.finish();
    for (Quarters<Worker>& worker : m_workers) {
        worker.vacate();
    }
    if (m_fleet) {
        m_fleet->vacate();
    }
}

void Server::dispatch(Arrival arrival)
{
    const size_t index = workerFor(arrival);
    ++m_commons.metrics.workers[index].connections;
    Quarters<Worker>& worker = m_workers[index];
    worker.thread.post([&worker, shared = std::make_shared<Arrival>(std::move(arrival))] {
        worker.resident->adopt(*shared);
    });
}

size_t Server::workerFor(Arrival& arrival)
{
    switch (arrival.destination.kind) {
    case Destination::Kind::Join:
        return shardOf(arrival.destination.code, m_workers.size());
    case Destination::Kind::QuickPlay:
        return workerForQuickPlay(arrival);
    default:
        return leastLoadedWorker();
    }
}

// One who was sent here from another server is not sent on. Those who come together while no room
// is open go to one worker, so that they meet.
size_t Server::workerForQuickPlay(Arrival& arrival)
{
    const auto choice = m_commons.directory.forQuickPlay(!arrival.destination.code.empty());
    const Time sinceLast = steadyNow() - m_lastQuickPlay;
    if (choice && !choice->isOwn) {
        arrival.roomElsewhere = choice->code;
        return leastLoadedWorker();
    }
    if (choice) {
        m_quickPlayWorker = shardOf(choice->code, m_workers.size());
    } else if (sinceLast > kQuickPlayGathering) {
        m_quickPlayWorker = leastLoadedWorker();
        m_lastQuickPlay = steadyNow();
    }
    return m_quickPlayWorker;
}

size_t Server::leastLoadedWorker() const
{
    const std::deque<WorkerMetrics>& workers = m_commons.metrics.workers;
    return std::ranges::min_element(
               workers, {},
               [](const WorkerMetrics& each) { return each.connections + each.karts; }) -
           workers.begin();
}

void Server::tellWorkers(void (Worker::*order)())
{
    for (Quarters<Worker>& worker : m_workers) {
        worker.thread.post([&worker, order] { (*worker.resident.*order)(); });
    }
}

void Server::drain()
{
    const Time deadline = m_commons.settings.drainTime;
    if (deadline == Time{} || m_commons.metrics.rooms == 0) {
        stop();
        return;
    }
    qCInfo(serverLog) << "draining" << m_commons.metrics.rooms << "rooms for up to"
                      << deadline.count() << "s; a second signal stops at once";
    m_commons.metrics.draining = true;
    m_stopIfEmptyAt = steadyNow();
    tellWorkers(&Worker::drain);
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(deadline), Qt::PreciseTimer,
                       this, &Server::stop);
}

// Clients hang up when they have read their farewell, which closing first could lose.
void Server::stop()
{
    if (std::exchange(m_stopping, true)) {
        return;
    }
    qCInfo(serverLog) << "stopping with" << m_commons.metrics.rooms << "rooms";
    m_commons.metrics.draining = true;
    m_listener->close();
    tellWorkers(&Worker::shutDown);
    QTimer::singleShot(kLongestFarewell, this, [] { QCoreApplication::exit(); });
    m_housekeeping.start(5ms);
}

void Server::keepHouse()
{
    const Time now = steadyNow();
    if (m_stopping && m_commons.gate.connections() == 0) {
        QCoreApplication::exit();
    } else if (m_stopIfEmptyAt && m_commons.metrics.rooms > 0) {
        m_stopIfEmptyAt = now;
    } else if (m_stopIfEmptyAt && now >= *m_stopIfEmptyAt) {
        stop();
    }
}

} // namespace kb
