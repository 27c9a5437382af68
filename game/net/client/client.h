// One player's end of a match. The caller supplies the socket, the time and the driver.
#pragma once

#include "net/arena_cache.h"
#include "net/client/replica.h"
#include "net/queue_sizes.h"

namespace kb {

struct JoinRequest {
    std::string path = "/";
    std::string name;
    std::optional<RoomSetup> setup; // for "/new"
    int32_t colour = -1;
    std::string password;
    bool watch = false;
    std::shared_ptr<ArenaCache> arenaCache = std::make_shared<ArenaCache>();
    std::optional<Token> token; // to resume a player slot that an earlier process held
};

class Client {
public:
    Client(Socket& socket, JoinRequest request, const ClientSettings& settings);

    void observe(ClientObserver& observer) { m_observers.add(observer); }

    // Call when something has arrived, and at nextDue at the latest.
    void advance(Driver& driver, Time now);
    Time nextDue(Time now) const;

    void requestTuning(const Tuning& tuning) { m_wantedTuning = m_lastWantedTuning = tuning; }
    // A request, a line of chat or an arena. It goes with the next advance in which there is a
    // seat.
    void ask(const ClientMessage& message) { m_outbox.push_back(message); }
    // Whose kart a watcher looks at.
    void follow(Seat seat) { m_followed = seat; }
    void noteFrameTime(Time time);
    void leave(Time now) { m_session.leave(now, EndReason::Quit, "You left the match."); }

    ClientSettings& settings() { return m_settings; }
    const Standing& standing() const { return m_session.standing(); }
    const Roster& roster() const { return m_roster; }

    // Null until the first snapshot.
    const Replica* replica() const { return m_replica.get(); }

    // Both are those of the last Welcome.
    MatchEpoch getEpoch() const { return m_epoch; }
    bool isPeer() const { return m_isPeer; }
    void appendQueueSizes(QueueSizes& sizes) const;

    Tally tally() const;
    void resetTally() { m_tally = {}; }

private:
    // Between a welcome and the snapshot that follows it.
    struct Seating {
        std::shared_ptr<const Arena> arena;
        Seat seat;
        TuningTimeline tunings;
        Netcode netcode;
    };

    void take(const Welcome& welcome, const Session::Arrival& arrival, Time now);
    void take(const Roster& roster, const Session::Arrival& arrival, Time now);
    void take(const TuningChange& change, const Session::Arrival& arrival, Time now);
    void take(const Chat& chat, const Session::Arrival& arrival, Time now);
    void take(const auto& /*message*/, const Session::Arrival& arrival, Time now)
    {
        takeForReplica(arrival, now);
    }
    void takeForReplica(const Session::Arrival& arrival, Time now);
    bool startReplica(const Seating& seating, const Snapshot& snapshot, Time arrival);

    void shareMeasurements();
    void sendNews(Time now);
    void sendRequests(Time now);
    void stopIfPeersDiffer(Time now);
    void countBytes(Series direction, Parcel parcel, size_t feedBytes, Time now);

    ClientSettings m_settings;
    std::shared_ptr<ArenaCache> m_arenaCache;
    Session m_session;
    Observers m_observers;
    Tally m_tally;
    Roster m_roster;
    MatchEpoch m_epoch = 0;
    bool m_isPeer = false;
    std::optional<Seating> m_seating;
    std::unique_ptr<Replica> m_replica;
    std::optional<Tuning> m_wantedTuning;
    std::optional<Tuning> m_lastWantedTuning;
    std::optional<Time> m_lastRetune;
    std::vector<ClientMessage> m_outbox;
    Replica::Outbox m_news;
    Seat m_followed = NoSeat;
    Seat m_toldFollowed = NoSeat;
    Feed m_unreported;
};

} // namespace kb
