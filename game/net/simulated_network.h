// A real lobby and real players, joined in memory and run in simulated time, with faults to order.
#pragma once

#include "net/arena_cache.h"
#include "net/player.h"
#include "net/room/lobby.h"
#include "net/room/tick_pacer.h"

#include <list>

namespace kb {

class SimulatedNetwork : private Venue {
public:
    // One machine's socket, wired straight to the server.
    class Cable : public Socket {
    public:
        explicit Cable(SimulatedNetwork& network)
            : origin(Origin(++network.m_lastOrigin)),
              m_network(network)
        {}

        void open(const std::string& path, SocketListener& listener, Time now) override;
        void openLane(const LaneOffer& offer, Time now) override;
        void send(ByteView bytes, Delivery delivery, Time now) override;
        void close(Time now) override;

        // Both ends see the connection close.
        void cut();

        Origin origin;     // its network address
        bool dead = false; // carries nothing either way, and says nothing of it
        bool deaf = false; // carries nothing toward the player
        bool blocksDatagramsUp = false;
        bool blocksDatagramsDown = false;

    private:
        friend class SimulatedNetwork;

        void deliver(Time now);

        SimulatedNetwork& m_network;
        std::optional<PeerId> m_peer;
        SocketListener* m_listener = nullptr;
        RecyclingQueue<SocketNews> m_inbox;
        SocketNews m_heard;
    };

    struct Machine {
        Machine(SimulatedNetwork& network, const PlayerSetup& setup, std::shared_ptr<Driver> driver)
            : cable(network),
              player(cable, setup, std::move(driver))
        {}

        Client& client() { return player.client(); }

        Cable cable;
        Player player;
        Time clock{};         // its own
        double clockRate = 1; // against true time
        Time frozenUntil{};   // in true time
        Time due{};           // on its own clock
    };

    SimulatedNetwork(LobbySettings settings, uint32_t seed);

    Machine& add(const PlayerSetup& setup, std::shared_ptr<Driver> driver);
    Cable& addCable() { return m_bareCables.emplace_back(*this); }

    // A millisecond at a time.
    void run(Time span);

    void freezeServer(Time span)
    {
        m_serverFrozenUntil = std::max(m_serverFrozenUntil, now() + span);
    }
    void stopServer();
    void startServer();

    Time now() const { return fromMilliseconds(double(m_milliseconds)); }
    Lobby& lobby() { return *m_lobby; }

    std::function<void()> afterServerTick;
    bool offersLanes = true;
    Time arenaLoadLatency{};
    Time meanTickCost{}; // each tick blocks the server for a random time of up to twice this
    std::shared_ptr<ArenaCache> arenaCache = std::make_shared<ArenaCache>();

private:
    struct Upward {
        PeerId peer;
        SocketNews news;
        std::string path; // of one that has opened
    };

    struct PendingArenaLoad {
        Time due;
        ArenaReading result;
        std::shared_ptr<ArenaReading> destination;
    };

    Origin originOf(PeerId peer) const override;
    std::shared_ptr<const ArenaReading> readArena(const std::string& text,
                                                  const std::string& name) override;
    void send(PeerId peer, ByteView bytes, Delivery delivery) override;
    void close(PeerId peer) override;
    std::optional<LaneOffer> offerLane(PeerId peer) override;
    uint32_t random() override { return m_random.next(); }
    void runServer();
    void runMachine(Machine& machine) const;

    LobbySettings m_settings;
    Random m_random;
    std::unique_ptr<Lobby> m_lobby;
    TickPacer m_pacer{Time{}};
    int64_t m_milliseconds = 0;
    Time m_serverFrozenUntil{};
    Time m_tickEnd{}; // what a tick sends leaves the server only then
    Random m_tickCostRandom;
    std::deque<PendingArenaLoad> m_arenaLoads;
    uint64_t m_lastPeer = 0;
    uint64_t m_lastOrigin = 0;
    RecyclingQueue<Upward> m_upward;
    Upward m_heard;
    std::map<PeerId, Cable*> m_cables;
    std::list<Machine> m_machines;
    std::list<Cable> m_bareCables;
};

} // namespace kb
