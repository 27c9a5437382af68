// The replica of a match among peers. It makes its sure worlds itself, from everyone's inputs, and
// may predict a window of ticks past them. In lockstep that window is nothing.
#pragma once

#include "net/client/hash_check.h"
#include "net/client/peer_clock.h"
#include "net/client/replica.h"

namespace kb {

class PeerReplica : public Replica {
public:
    PeerReplica(Surroundings surroundings, TuningTimeline tunings, const State& first,
                Netcode netcode, Time arrival, Time roundTrip);

    // After a reconnection: false if the room has gone on to another match.
    bool resume(const World& start, const TuningTimeline& tunings);

    void catchUp(Time /*now*/) override {}
    bool take(const Session::Arrival& arrival, Time now) override;
    void drive(Driver& driver, Time now, Delivery delivery, Outbox& outbox) override;

    void draw(Time now, Frame& frame) const override;
    Time nextTickTime() const override { return m_clock.timeOf(predicted().tick + 1); }
    Time roundTrip() const override { return kTickTime * m_roundTrips.median(); }

    const std::optional<Mismatch>& mismatch() const { return m_hashCheck.mismatch(); }

private:
    struct Own {
        Input input;
        Time takenAt;
    };

    bool takeRelayed(const Relayed& relayed, Time arrival);
    Tick lastKnown() const { return confirmed().tick + int32_t(m_known.size()); }
    void adjustDelay(Time now);
    void confirmNext();
    void runTick(Driver& driver, Time now);
    void sendInputs(Time now, Delivery delivery, Outbox& outbox);

    Tick m_start;
    int32_t m_window;
    int32_t m_delay = 0; // ticks from taking an input to its tick
    Time m_delaySetAt;
    PeerClock m_clock;
    DelayEstimator m_roundTrips; // in ticks
    HashCheck m_hashCheck{m_snapshots};
    std::deque<AppliedTick> m_known; // from the tick after the confirmed one

    TickRing<Own, 256> m_inputs;
    Tick m_lastInput;
    Tick m_lastHeard;    // by the relay
    Tick m_lastStreamed; // all up to this is sure to reach it
    Tick m_lastSent;
    Time m_sentAt;
    Time m_stood{}; // since the last tick
    State m_state;
    Events m_shots; // the own ones of the tick confirmed last
};

} // namespace kb
