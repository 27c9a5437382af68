// One match and the seats in it. The room decides everything; clients only say which keys they
// hold.
#pragma once

#include "bots/bot.h"
#include "net/room/ban_list.h"
#include "net/room/guest.h"
#include "net/room/input_queue.h"
#include "net/room/lag_compensation.h"
#include "net/room/relay.h"

namespace kb {

struct RoomSettings {
    std::string code;
    std::shared_ptr<const Arena> arena;
    std::vector<std::shared_ptr<const Arena>> arenas; // to vote on; fewer than kMaxArenasOnOffer
    RoomSetup setup;                                  // but for its arena
    std::string password;
    bool isPublic = false; // found by quick play, and without a host
    bool inspectable = true;
    int32_t graceTicks = 20 * kTickRate;
    uint32_t seed = 1;
    Tick start;
    int32_t snapshotPhase = 0; // so that a worker's rooms do not all send on one tick
};

class Room {
public:
    Room(RoomSettings settings, Venue& venue);

    // Seats a newcomer under that token, or says why not.
    void admit(PeerId peer, const Hello& hello, const Token& token);
    // False, and nothing is said, if no seat has the Hello's token.
    bool reseat(PeerId peer, const Hello& hello);
    void receive(PeerId peer, ByteView bytes, Delivery delivery, Time now);
    void disconnected(PeerId peer);

    // The strain is how long the server's last tick took, with how late it began. True if the
    // roster has changed.
    bool tick(Time now, Time strain);
    // To everyone, and to those who come later.
    void announce(const std::string& notice);
    void end(const std::string& why);

    int people() const;
    bool hasKartToSpare() const;
    bool isBetweenRounds() const;
    const RoomSettings& settings() const { return m_settings; }
    const Roster& roster() const { return m_roster; }
    bool isRelaying() const { return m_relay != nullptr; }
    const World& world() const { return m_world; }
    const Tuning& tuning() const { return m_tunings.at(m_world.tick); }
    const TuningChange& getNewestTuningChange() const { return m_tunings.newest(); }
    MatchEpoch getEpoch() const { return m_epoch; }
    void appendQueueSizes(QueueSizes& sizes) const;
    const Events& lastEvents() const { return m_events; }

private:
    struct Occupant {
        std::optional<Bot> bot;
        std::optional<Token> token; // a person's
        Origin origin{};
        std::optional<Guest> guest; // while connected
        int32_t graceLeft = 0;      // while not
        InputQueue inputs;
        int32_t wantedColour = -1;
        int32_t roundGivenUp = -1; // watching is no way to a fresh life
        bool hasChosenTeam = false;
        bool wasToldOfQueue = false;
    };

    // So that leaving and joining again is no way to the winning team.
    struct DepartedPlayer {
        Origin origin;
        std::string name;
        Team team;
    };

    struct Staging {
        std::shared_ptr<const Arena> arena;
        Mode mode;
        bool isEdit = false; // the round goes on
    };

    struct Receiving {
        Time now;
        Delivery delivery;
    };

    Seat seatOf(PeerId peer) const;
    void seatPerson(PeerId peer, const Hello& hello, const Token& token);
    void connect(Seat seat, PeerId peer, const Hello& hello);
    void occupy(Seat seat, Roster::Driver driver, std::string_view name);
    void order(const Command& command);
    void vacate(Seat seat);
    void drop(Seat seat);
    void expel(Seat seat, Refusal refusal, const std::string& why);
    void kick(Seat seat);
    Team findFormerTeam(Origin origin, const std::string& name) const;

    int countKarts() const;
    void giveKart(Seat seat, Team team);
    bool mustWaitForNextRound(Seat slot) const;
    void setWatching(Seat seat, bool watching);
    void serveKartQueue();
    void notifyKartQueue();
    void balanceBots();
    void assignKarts();

    Team getTeam(Seat slot) const;
    int countTeamKarts(Team team) const;
    Team findSmallerTeam() const;
    Seat findLastSlot(Team team, Roster::Driver driver) const;
    Seat findBotToRemove() const;
    void orderJoin(Seat slot, Team team);
    void switchTeam(Seat slot);
    void balanceTeamsWithBots();
    void balanceTeamsWithPlayers();

    void handle(Seat seat, const Controls& controls, const Receiving& how);
    void handle(Seat seat, const Retune& retune, const Receiving& how);
    void handle(Seat seat, const Inspect& inspect, const Receiving& how);
    void handle(Seat seat, const Leave& leave, const Receiving& how);
    void handle(Seat seat, const Hello& hello, const Receiving& how);
    void handle(Seat seat, const Probe& probe, const Receiving& how);

    void handle(Seat seat, const Request& request, const Receiving& how);
    void handle(Seat seat, const Say& say, const Receiving& how);
    void handle(Seat seat, const EditedArena& edited, const Receiving& how);
    void handle(Seat seat, const MapChangeRequest& request, const Receiving& how);
    void obeyHost(const Request& request);

    void offerArena(const std::shared_ptr<const Arena>& arena);
    bool everyoneIsReady() const;
    std::shared_ptr<const Arena> electArena();
    void readEditedArena();
    void updateWarmUpDeadline();
    bool isRoundStartDue() const;
    void runRounds();
    void startRound();
    void clearReadyStates();
    void restartRound(Mode mode);
    void restage(const Staging& staging);
    void beginEpoch();
    bool isEpochChangeAllowed() const;

    void announceWaitFor(Seat slot);
    bool deferStartForDroppedPeer();
    void resumePeer(Seat slot, const Hello& hello);
    void handOverIfDue();
    void takeBack();
    void runRelay();
    void sendRelayed(Seat seat, Guest& guest, bool isDue);
    void handle(Seat seat, const PeerInputs& inputs, const Receiving& how);
    void handle(Seat seat, Checksum checksum, const Receiving& how);
    void handle(Seat seat, Evidence evidence, const Receiving& how);
    // Of the world that the players are in, which a relay's own is not.
    Tick latestTick() const { return m_relay ? m_relay->tick() : m_world.tick; }

    void watchConnections();
    void simulate();
    bool publishRoster();
    void publish();
    void welcome(Seat seat, Guest& guest);
    void scheduleRequestedTuning();
    void relayOwnMeasurements();
    void relayReport(Seat seat, ByteView feed);
    void relay(const Measurements& measurements, Seat except);
    void sendSnapshot(Seat seat, Guest& guest);
    Edition& edition();
    void broadcast(const ServerMessage& message, Seat except = NoSeat);
    void tell(Seat seat, const std::string& notice);

    RoomSettings m_settings;
    Venue& m_venue;
    Random m_random;
    std::vector<Occupant> m_occupants;
    Roster m_roster;
    Roster m_publishedRoster;
    BanList m_bans;
    std::vector<Seat> m_kartQueue;
    std::deque<DepartedPlayer> m_departedPlayers; // in this round
    std::string m_notice;

    World m_world;
    MatchEpoch m_epoch = 0;
    TuningTimeline m_tunings;
    std::optional<Tuning> m_wantedTuning;
    std::vector<std::shared_ptr<const Arena>> m_arenas; // as in the roster
    std::optional<Staging> m_staging;
    std::optional<std::string> m_editedArena; // the newest, yet to be read
    std::shared_ptr<const ArenaReading> m_editReading;
    Tick m_lastEdit;
    Tick m_epochStart;
    bool m_startWanted = false;
    std::optional<LagCompensation> m_lagCompensation; // made anew for each arena
    AppliedTick m_applied;                            // its commands gather until the next tick
    std::vector<ViewClaim> m_claims;
    Events m_events;
    Time m_tickTime{};
    Time m_worstStrain{};
    int32_t m_ticksToSnapshot;
    StepLog m_steps;
    Edition m_edition;
    std::optional<Tick> m_editionTick;
    std::unique_ptr<Relay> m_relay; // while peers step the world
    Seat m_awaitedPeer = NoSeat;    // who holds the start up
    bool m_peersAreBetweenRounds = false;
};

} // namespace kb
