// The world from the newest snapshot on to the client's present, on the same `step` as the server.
// Other karts are taken to hold the controls that they last held.
#pragma once

#include "net/tick_ring.h"
#include "net/worlds.h"
#include "wire/messages.h"

namespace kb {

// Two and a half seconds. With no news for longer the world stands still, which caps a replay too.
inline constexpr int32_t kLongestPrediction = 150;

// The first tick on which the own kart did not move as predicted.
struct Divergence {
    Tick tick;
    int32_t span = 1; // the cause lies within this many ticks, up to that one
    Kart predicted;
    Kart actual;
    bool atRespawn = false;
};

class Predictor {
public:
    Predictor(const World& first, Seat seat, const Arena& arena, const TuningTimeline& tunings,
              Netcode netcode = Netcode::Server);

    // Takes the input for the next tick and predicts that tick. False if the world stands still.
    bool advance(const Input& input, Events& events);

    // For when the clock has jumped. Inputs after the tick are forgotten; those skipped are
    // guessed.
    void moveTo(Tick tick);

    struct Outcome {
        int32_t replayedTicks = 0;
        std::optional<Divergence> divergence; // found during the replay
    };

    // Goes back to a snapshot and replays the inputs since, unless nothing would change. An error
    // of the own kart below the threshold is left as it is.
    Outcome reconcile(const World& snapshot, float threshold, bool force, Events& events);

    // How a snapshot differs from its prediction. The one before it gives the span.
    std::optional<Divergence> compare(const World& snapshot, const World& before) const;

    // A peer has no referee, so it predicts hits too.
    bool isAPeers() const { return m_isAPeers; }
    Tick inputTick() const { return m_inputTick; }
    const World& present() const { return m_worlds[m_present]; }
    const World* worldAt(Tick tick) const;
    const Input* inputAt(Tick tick) const { return m_inputs.find(tick); }

private:
    void stepPresent(Events& events);

    Seat m_seat;
    const Arena& m_arena;
    const TuningTimeline& m_tunings;
    bool m_isAPeers;
    TickRing<World, 256> m_worlds;
    TickRing<Input, 512> m_inputs;
    Tick m_base; // the snapshot that the prediction starts from
    Tick m_present;
    Tick m_inputTick; // beyond the present only while the world stands still
    std::vector<Input> m_stepInputs;
    std::vector<Command> m_hits;
};

} // namespace kb
