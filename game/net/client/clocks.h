// A client's two clocks. The present runs ahead of the server, so that inputs arrive just in time;
// the interpolation time runs behind the snapshots, so that there is one to draw toward. Both are
// stretched by a few percent to follow the link, and jump only when far out.
#pragma once

#include "net/client/delay_estimator.h"
#include "net/tick_ring.h"
#include "tuning/tuning.h"
#include "wire/messages.h"

namespace kb {

class Clocks {
public:
    // From the first snapshot, and the round trip that the hello took.
    Clocks(Tick first, Time arrival, Time roundTrip, const Tuning& local);

    void noteSent(Tick first, int32_t count, Time now);

    // How much earlier or later than usual it came.
    Time noteSnapshot(Tick tick, Time arrival);

    struct Trip {
        Time roundTrip;
        Time lead{};       // of the message's first tick
        int32_t ticks = 0; // in the message
    };
    std::optional<Trip> noteReceipt(const Receipt& receipt, Tick snapshot, Time arrival);

    // While there is no kart to jolt, the present may jump freely.
    void steer(Time now, bool driving, const Tuning& local);

    // A tick is simulated when the present reaches it.
    Moment present(Time now) const { return at(now, m_present); }
    Time timeOf(Tick tick) const;

    // Drawing runs a tick behind the present, between the last two ticks.
    Moment drawn(Time now) const { return present(now) - 1; }
    Moment interpolated(Time now) const { return at(now, m_interpolated); }

    // Ticks from the drawn time back to the interpolation time.
    double viewDelay(Time now) const { return std::max(drawn(now) - interpolated(now), 0.0); }
    Time interpolationDelay() const
    {
        return kTickTime * (m_arrivals.median() - m_interpolated.offset);
    }
    Time roundTrip() const { return kTickTime * m_roundTrips.median(); }

private:
    struct Sent {
        Time at;
        int32_t count;
    };

    // An offset is a clock's reading, in ticks from the epoch, less the local time in ticks.
    struct Steered {
        double offset = 0;  // when last steered
        double stretch = 0; // how fast it is changing, so that motion is even at any frame rate
    };

    double offsetAt(Time now, const Steered& clock) const;
    void follow(Steered& clock, double wanted, double jumpBeyond, Time now) const;
    Moment at(Time now, const Steered& clock) const
    {
        return Moment{m_epoch} + (now / kTickTime + offsetAt(now, clock));
    }
    double offsetOf(Tick tick, Time time) const { return (tick - m_epoch) - time / kTickTime; }
    double wantedInterpolation(const Tuning& local) const;

    Tick m_epoch;
    Steered m_present;
    Steered m_interpolated;
    Time m_lastSteered;

    TickRing<Sent, 512> m_sent;
    DelayEstimator m_deadlines; // the offset at which an input would only just be in time
    DelayEstimator m_arrivals;  // the offset at which a snapshot would only just have come
    DelayEstimator m_roundTrips;
};

} // namespace kb
