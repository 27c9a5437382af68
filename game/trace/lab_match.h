// A whole match in simulated time: a real room, and a real client for each kart, driven by a bot
// that sees only what its client draws. The same setup gives the same report.
#pragma once

#include "trace/lab_client.h"
#include "trace/referee.h"

#include <set>

namespace kb {

struct LabMatchSetup {
    std::shared_ptr<const Arena> arena;
    Tuning tuning;
    Mode mode = Mode::FreeForAll;
    bool items = true;
    Skill skill = Skill::Normal;
    int karts = 6; // clients at the start
    uint32_t seed = 1;
    LinkProfile link;
    View view = ClientSettings{}.view;
    bool skew = false; // of the first client
    // Sees through the first client, with everyone's measurements.
    ClientObserver* watcher = nullptr;
    Tick firstTick;
    Transport transport = Transport::WebSocket;
    Netcode netcode = Netcode::Server;

    std::optional<int> maxKarts; // of the room, if more than `karts`
    int botFill = 0;             // the server's bots make up this many karts
    bool hasSpectatorSlots = false;
    bool hasWarmUp = false;
    bool inspectsTicks = true;
    std::vector<std::shared_ptr<const Arena>> arenas; // that the room offers
    int32_t reconnectTicks = RoomSettings{}.graceTicks;
    Time arenaLoadLatency{};
    Time meanTickCost{};
    std::shared_ptr<ArenaCache> arenaCache = std::make_shared<ArenaCache>();
};

class LabMatchObserver {
public:
    virtual ~LabMatchObserver() = default;

    // Before it connects.
    virtual void onClientAdded(const LabClient& client) = 0;
    virtual void onServerTick(const Room& room) = 0;
};

class LabMatch {
public:
    // Returns once everyone is seated. Throws InputError if the link is too bad for that.
    explicit LabMatch(const LabMatchSetup& setup, LabMatchObserver* observer = nullptr);

    void play(Time span);

    // A process that succeeds another has its name, address and link, and if it was killed, its
    // token.
    void addClient(const LabClient* predecessor = nullptr);

    SimulatedNetwork& getNetwork() { return m_network; }
    // Null once the last player has gone.
    const Room* findRoom();

    Tally tally() const;
    int64_t getEscapeCount() const { return m_referee.escapes(); }
    bool foundFault() const;
    Report report() const;

private:
    // Counts the snaps that no outage of a machine's link explains.
    struct SnapWatch : ClientObserver {
        explicit SnapWatch(SimulatedNetwork::Machine& machine) : machine(machine) {}
        void onMeasurements(const Measurements& measurements) override;

        SimulatedNetwork::Machine& machine;
        int count = 0;
    };

    // Peers have no server's world, so the referee goes by whichever confirms a tick first.
    struct PeerWatch : ClientObserver {
        PeerWatch(LabMatch& match, const LabClient& client) : match(match), client(client) {}
        void onState(const State& state) override;

        LabMatch& match;
        const LabClient& client;
        TickRing<uint64_t, 1024> hashes;
    };

    bool peersAreUnderWay() const;
    std::set<uint64_t> finalHashes() const;
    void recordServerTick(const Room& room);
    void waitUntilSeated();

    LabMatchSetup m_setup;
    LabMatchObserver* m_observer;
    SimulatedNetwork m_network;
    Referee m_referee;
    Random m_random;
    std::deque<LabClient> m_clients;
    std::vector<const ClientObserver*> m_witnesses; // by client
    std::list<SnapWatch> m_snapWatches;
    std::list<PeerWatch> m_peerWatches;
    std::optional<MatchEpoch> m_epoch;
    bool m_isRelaying = false;
    World m_world;          // the server's or the peers'
    int64_t m_playedMs = 0; // while any client was running
};

} // namespace kb
