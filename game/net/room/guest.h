// A room's side of one connection: which way its messages go, and how its link is doing.
#pragma once

#include "net/allowance.h"
#include "net/room/backlog.h"
#include "net/room/venue.h"

namespace kb {

class Guest {
public:
    Guest(PeerId peer, Inspect inspect, MatchEpoch epoch, Tick now);

    PeerId peer() const { return m_peer; }

    // False if the client is past the limit of messages.
    bool countMessage(size_t bytes, Tick tick, Time now);
    bool countChat(Time now) { return m_chat.spend(1, now); }

    // For a message of inputs. False if a later one has overtaken it. Answers go the way it came.
    bool noteWay(std::optional<uint16_t> serial, Delivery delivery, Tick now);
    Delivery wayBack(Tick now) const;

    void noteControls(const Controls& controls, Tick now, Time sinceTick);
    void noteAcknowledgement(Tick now) { m_acknowledged = now; }
    void noteTick(const AppliedTick& applied, const Events& events, bool missedInput);
    void relay(const Measurements& measurements);
    Measurements takeRelayed() { return std::exchange(m_feed.measurements, {}); }

    // A client that has stopped acknowledging is skipped, so that little piles up for it.
    bool isClogged() const { return m_backlog.isClogged(); }
    // False if it must be told the state.
    bool sendSteps(Venue& venue, const World& world, StepLog& log, const TuningChange& tuning);
    void keepAsEvidence(const Edition& edition) { m_backlog.keepAsEvidence(edition); }
    void sendState(Venue& venue, Edition& edition, Seat seat, const Arena& arena,
                   const TuningChange& tuning);

    // For a world that does not follow from the last one sent.
    void startAfresh(MatchEpoch epoch, Tick now);

    void appendQueueSizes(QueueSizes& sizes) const { m_backlog.appendQueueSizes(sizes); }
    bool isGone(Tick now) const;

    // How far this client's present runs ahead of the newest snapshot that it holds, at most.
    int32_t horizon() const { return m_horizon; }
    // The same at the moment when one arrives: news of a tick this far ahead is in time.
    int32_t newsDelay() const { return std::ranges::max(m_newsDelays); }

    // What the server measured since it was last asked.
    Sample takeSample(Tick now, Seat seat);

    Inspect inspect;
    bool welcomed = false;
    Seat followed = NoSeat;

private:
    void sendSnapshot(Venue& venue, Delivery wanted, const TuningChange& tuning);

    PeerId m_peer;
    MatchEpoch m_epoch;
    Tick m_lastHeard;
    Tick m_acknowledged;
    int32_t m_horizon = 0;
    int32_t m_missedSinceSample = 0;
    std::optional<uint16_t> m_serial;
    std::optional<Tick> m_onLaneAt;
    bool m_takesSteps = false;
    Backlog m_backlog;

    Allowance m_messages;
    Allowance m_chat;
    Tick m_newestInput;
    std::array<int16_t, 32> m_horizons{};
    size_t m_controlsCount = 0;
    std::array<int16_t, 32> m_newsDelays{};
    size_t m_newsCount = 0;

    ServerMessage m_snapshot{Snapshot{}}; // being gathered
    Feed m_feed;
    Sample m_sample;
};

} // namespace kb
