// A client's copy of the match: the worlds that are sure, a prediction from the newest of them to
// the present, and what to draw. Where the sure worlds come from is for its two kinds to say.
#pragma once

#include "bots/driver.h"
#include "net/client/event_filter.h"
#include "net/client/monitor.h"
#include "net/client/observer.h"
#include "net/client/painter.h"
#include "net/client/session.h"

namespace kb {

class Replica {
public:
    // What it borrows from its client.
    struct Surroundings {
        std::shared_ptr<const Arena> arena;
        Seat seat;
        const ClientSettings& settings;
        const Observers& observers;
        Tally& tally;
    };
    using Outbox = RecyclingQueue<ClientMessage>;

    Replica(const Replica&) = delete;
    Replica& operator=(const Replica&) = delete;
    virtual ~Replica() = default;

    // Each update is: catchUp, any of the takes, and drive.
    virtual void catchUp(Time now) = 0;
    void take(const TuningChange& change);
    // False if it is malformed.
    [[nodiscard]] virtual bool take(const Session::Arrival& arrival, Time now) = 0;
    // The delivery is the way that its inputs will go.
    virtual void drive(Driver& driver, Time now, Delivery delivery, Outbox& outbox) = 0;

    virtual void draw(Time now, Frame& frame) const = 0;
    virtual Time nextTickTime() const = 0;
    virtual Time roundTrip() const = 0;

    const std::shared_ptr<const Arena>& arena() const { return m_with.arena; }
    Seat seat() const { return m_with.seat; }
    const World& confirmed() const { return m_snapshots.back(); }
    size_t countConfirmedWorlds() const { return m_snapshots.size(); }
    const World& predicted() const { return m_predictor.present(); }
    const TuningTimeline& tunings() const { return m_tunings; }
    Monitor& monitor() { return m_monitor; }

protected:
    Replica(Surroundings surroundings, TuningTimeline tunings, const State& first, Netcode netcode);

    // A datagram can overtake the change of tuning that it depends on.
    bool lacksTuning(uint8_t number, Tick tick) const;
    void takeMeasurements(const Measurements& measurements) const;

    // Keeps those of so many ticks.
    void confirm(const State& state, int32_t keptTicks);
    void beginCorrection(Moment drawn, double viewDelay);
    // Once for all the worlds that came together, so a burst costs one replay.
    void reconcile(Moment drawn, double viewDelay);

    Input askDriver(Driver& driver);
    void predict(const Input& input, double viewDelay);
    void showTick(double viewDelay);

    Surroundings m_with;
    TuningTimeline m_tunings;
    TuningTimeline m_stepTunings; // the same, unless skewed
    Worlds m_snapshots;
    Predictor m_predictor;
    Painter m_painter;
    Monitor m_monitor;
    Events m_events;

private:
    void applySkew();
    void showPredictedEvents();

    EventFilter m_eventFilter;
    bool m_skewed = false;
    bool m_correcting = false;
    bool m_hasNews = false;
    bool m_lateTuning = false;
    Frame m_frame; // of the last tick
    World m_sight;
};

} // namespace kb
