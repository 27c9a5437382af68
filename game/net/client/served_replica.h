// The replica of a match that a server referees. Its sure worlds are the server's snapshots, and it
// runs far enough ahead of them that its inputs arrive in time.
#pragma once

#include "net/client/replica.h"
#include "wire/steps.h"

namespace kb {

class ServedReplica : public Replica {
public:
    ServedReplica(Surroundings surroundings, TuningTimeline tunings, const State& first,
                  Time arrival, Time roundTrip);

    void catchUp(Time now) override;
    bool take(const Session::Arrival& arrival, Time now) override;
    void drive(Driver& driver, Time now, Delivery delivery, Outbox& outbox) override;

    void draw(Time now, Frame& frame) const override;
    Time nextTickTime() const override { return m_clocks.timeOf(m_predictor.inputTick() + 1); }
    Time roundTrip() const override { return m_clocks.roundTrip(); }

private:
    const World* findSnapshot(ShortTick tick) const;
    bool takeSteps();
    bool takeFeed(const Snapshot& snapshot);
    DesyncCheck::Result checkState();
    void takeNewState(const Snapshot& snapshot, const Session::Arrival& arrival, Time now);
    void keepInput(const TickInput& input);
    void forgetInputs();
    void fillControls(Controls& controls, Delivery delivery, Time now);

    Clocks m_clocks;
    DesyncCheck m_desyncCheck;
    bool m_needsFullState = false;
    bool m_takesSteps = true;  // until they have led to another world than the server's
    bool m_wentAstray = false; // and that is yet to be reported
    uint16_t m_missedInputs = 0;
    std::optional<Time> m_lastUpdate;
    Input m_input;
    std::vector<TickInput> m_inputs; // the newest, up to the predictor's input tick
    int32_t m_unsent = 0;            // of those
    std::optional<Tick> m_lastHeard; // by the server
    Steps m_steps;
    State m_state;
};

} // namespace kb
