// What players measure about their own link and prediction, and report for the debugger.
#pragma once

#include "sim/world.h"

#include <limits>

namespace kb {

enum class Series : uint8_t {
    PredictionError,
    Correction,
    RemoteError,
    ViewDelay,
    Desync,
    RoundTrip,
    Jitter,
    InputLead,
    InterpolationDelay,
    LateInputs,
    ReplayedTicks,
    BytesDown,
    BytesUp,
    FrameTime,
    ServerTickTime,
    InputDelay,
    StoodStill,
};

struct SeriesInfo {
    Series series;
    std::string_view key; // in files
    std::string_view title;
    std::string_view unit;
    float step; // the finest difference that is kept
    std::string_view help;
};

// clang-format off
inline constexpr auto kSeries = std::to_array<SeriesInfo>({
    {Series::PredictionError, "prediction_error_m", "Prediction error", "m", 1e-4F, "The own kart's first prediction of a tick, against the server's state at that tick."},
    {Series::Correction, "correction_m", "Correction", "m", 1e-4F, "How far the own kart jumped at a reconciliation, before smoothing."},
    {Series::RemoteError, "remote_error_m", "Remote error", "m", 1e-3F, "The worst other kart as this player drew it, against the server at the player's own tick."},
    {Series::ViewDelay, "view_delay_ms", "View delay", "ms", 0.1F, "How far in the past this player drew the kart with the worst remote error."},
    {Series::Desync, "desync", "Desync", "", 1, "1 if the server's inputs, replayed from the last snapshot, gave another world. Always a bug."},
    {Series::RoundTrip, "round_trip_ms", "Round trip", "ms", 0.1F, "From sending an input to its receipt, less the time that the server held it."},
    {Series::Jitter, "jitter_ms", "Jitter", "ms", 0.1F, "How much earlier or later than usual a snapshot arrived."},
    {Series::InputLead, "input_lead_ms", "Input lead", "ms", 0.1F, "How early the least early input reached the server. Below zero it was late."},
    {Series::InterpolationDelay, "interpolation_delay_ms", "Interpolation delay", "ms", 0.1F, "How long snapshots usually wait before they are drawn."},
    {Series::LateInputs, "late_inputs", "Late inputs", "ticks", 1, "Ticks that the server stepped without this player's input."},
    {Series::ReplayedTicks, "replayed_ticks", "Replayed ticks", "ticks", 1, "Ticks simulated again at a reconciliation."},
    {Series::BytesDown, "down_Bps", "Bytes down", "B/s", 1, "Payload received, without the inspection feed."},
    {Series::BytesUp, "up_Bps", "Bytes up", "B/s", 1, "Payload sent, without the inspection feed."},
    {Series::FrameTime, "frame_ms", "Frame time", "ms", 0.1F, "The longest frame, or the longest that the client itself stood still."},
    {Series::ServerTickTime, "server_tick_ms", "Server tick time", "ms", 0.01F, "The server's slowest tick: its work, plus how late it began."},
    {Series::InputDelay, "input_delay_ms", "Input delay", "ms", 0.1F, "Among peers: how long an input waits for its tick."},
    {Series::StoodStill, "stood_still_ms", "Stood still", "ms", 0.1F, "Among peers: how long the game waited for the others' inputs."},
});
// clang-format on

inline const SeriesInfo& infoOf(Series series)
{
    return kSeries[size_t(series)];
}

// One player's worst figures since the snapshot before. The server's own have no seat.
struct Sample {
    static constexpr int32_t kMissing = std::numeric_limits<int32_t>::min();

    Sample() { steps.fill(kMissing); }
    Sample(Tick at, Seat of) : Sample()
    {
        tick = at;
        seat = of;
    }

    std::optional<float> get(Series series) const
    {
        const int32_t value = steps[size_t(series)];
        return value == kMissing ? std::nullopt : std::optional(float(value) * infoOf(series).step);
    }
    void set(Series series, float value)
    {
        steps[size_t(series)] = rounded(std::clamp(value / infoOf(series).step, -1e9F, 1e9F));
    }
    void raise(Series series, float value)
    {
        set(series, std::max(get(series).value_or(value), value));
    }
    void lower(Series series, float value)
    {
        set(series, std::min(get(series).value_or(value), value));
    }
    bool operator==(const Sample&) const = default;

    Tick tick;
    Seat seat = NoSeat;
    std::array<int32_t, kSeries.size()> steps{};
};

enum class Cause : int32_t { LateInput, Contact, Hit, TuningChange, LocalHitch, Desync, Respawn };

// Why a player's kart jumped. A respawn is only a marker, with no distance.
struct Correction {
    Tick tick;    // the first on which the two states differ
    Tick noticed; // the snapshot that showed it
    Seat seat = NoSeat;
    Cause cause = Cause::LateInput;
    Seat other = NoSeat; // who touched or hit it; in a desync, whose kart differs
    Weapon weapon = Weapon::Blaster;
    int32_t distance = 0; // 1/1024 m
    std::string field;    // the first that differs
    Kart predicted;
    Kart actual; // the server's, or if tick is after noticed, the replay's

    bool operator==(const Correction&) const = default;
};

struct Measurements {
    // Keeps the newest, if there come to be more than the most of a kind.
    void append(const Measurements& later, size_t most)
    {
        const auto extend = [most](auto& list, const auto& more) {
            list.insert(list.end(), more.begin(), more.end());
            list.erase(list.begin(), list.end() - std::ptrdiff_t(std::min(list.size(), most)));
        };
        extend(samples, later.samples);
        extend(corrections, later.corrections);
    }
    bool empty() const { return samples.empty() && corrections.empty(); }
    bool operator==(const Measurements&) const = default;

    std::vector<Sample> samples;
    std::vector<Correction> corrections;
};

} // namespace kb
