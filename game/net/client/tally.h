// A client's running totals, from which reports are made.
#pragma once

#include "wire/diagnostics.h"

namespace kb {

// Percentiles in bounded memory. They are rounded away from zero by under 1%; the maximum is exact.
class Spread {
public:
    void add(float value);
    void merge(const Spread& other);

    int64_t count() const { return m_count; }
    float percentile(double percent) const;
    float max() const { return m_max; }

private:
    struct Bin {
        float value;
        int64_t count;
    };
    int64_t& countOf(float value);

    std::vector<Bin> m_counts; // in order
    int64_t m_count = 0;
    float m_max = std::numeric_limits<float>::lowest();
};

inline constexpr float kSnap = 3; // metres; the report's definition, whatever is smoothed

struct FirstDesync {
    Tick tick;
    std::string field;
};

struct Tally {
    void merge(const Tally& other);

    int clients = 1;
    double distance = 0;
    int64_t shots = 0;
    int64_t hits = 0;
    int64_t harmlessHits = 0; // on a kart that was protected, or already beaten
    int64_t eliminations = 0;

    int64_t ticksSeen = 0;
    int64_t ticksChecked = 0;
    int64_t desyncs = 0;
    std::optional<FirstDesync> firstDesync;

    int64_t reconnects = 0;
    int64_t lostSeats = 0;
    int64_t bytesDown = 0;
    int64_t bytesUp = 0;
    int64_t messages = 0; // that came down
    int64_t datagrams = 0;
    Time peerTime{};   // spent as a peer
    Time stoodStill{}; // of that
    int64_t lateInputs = 0;
    int64_t frames = 0;
    int64_t underruns = 0;
    int64_t snaps = 0;
    std::array<int64_t, size_t(Cause::Respawn)> causes{};

    Spread predictionError;
    Spread contactError;
    Spread correction;
    Spread remoteError;
    Spread interpolationDelay;
    Spread inputLead;
    Spread roundTrip;
    Spread inputDelay;
};

} // namespace kb
