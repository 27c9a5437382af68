// Measures a client's errors as they happen, and works out the cause of each correction.
#pragma once

#include "net/client/clocks.h"
#include "net/client/hash_check.h"
#include "net/client/predictor.h"
#include "net/client/tally.h"
#include "net/desync_check.h"
#include "net/frame.h"
#include "net/recycling_queue.h"
#include "net/transport.h"

namespace kb {

class Monitor {
public:
    Monitor(Seat seat, Tally& tally) : m_seat(seat), m_tally(tally) {}

    // A tick's first prediction and frame. The base is the own kart in the newest snapshot.
    void noteTick(const World& predicted, const Kart& base, const Frame& frame);
    void noteHitch(Tick tick);
    void noteFrame(bool underrun, Time interpolationDelay);
    void noteFrameTime(Time time);
    void noteTrip(const Clocks::Trip& trip);
    void noteBytes(Series direction, Parcel parcel, Time now);
    void recordPeerTime(Time elapsed, Time stalled);
    void notePeerTick(Time inputDelay, Time stoodStill);
    void noteHashCheck(int32_t checkedTicks, const std::optional<Mismatch>& mismatch, Tick now);

    // For each snapshot, before the reconciliation.
    struct Arrived {
        const World& before;
        const State& state;
        int32_t missedInputs;
        Time jitter;
        std::optional<DesyncCheck::Result> check; // none among peers, who compare hashes
    };
    void noteSnapshot(const Arrived& arrived, const Predictor& predictor);

    // After the snapshots that came together have been reconciled, from the own kart before to
    // after.
    void noteReconciled(const Kart& before, const Kart& after, const Predictor::Outcome& outcome,
                        bool lateTuning);

    // The caller empties them.
    Measurements& measurements() { return m_measurements; }

private:
    struct Seen {
        Vec3 position;
        int32_t life = -1; // -1 if there is nothing to compare
        float delay = 0;
    };
    struct Traffic {
        RecyclingQueue<std::pair<Time, size_t>> messages; // of the last second
        size_t bytes = 0;
    };

    void countPlay(const World& before, const State& state);
    void measureErrors(const World& truth);
    void noteCheck(const Arrived& arrived);
    Correction explain(const Divergence& divergence, bool inputDiffered, bool inputMissed) const;

    Seat m_seat;
    Tally& m_tally;
    TickRing<std::vector<Seen>, 256> m_seen;
    TickRing<bool, 256> m_hitches;
    std::array<Traffic, 2> m_traffic;
    Sample m_sample;
    std::optional<Correction>
        m_pending; // the earliest fault among the snapshots that came together
    std::optional<Correction> m_last;
    bool m_lastCheckPassed = false;
    Measurements m_measurements;
};

} // namespace kb
