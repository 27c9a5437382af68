// Keeps what a client has seen, compressed as it goes, so that it can be saved at any moment.
#pragma once

#include "net/client/observer.h"
#include "trace/recording/contents.h"

#include <deque>

namespace kb {

inline constexpr int32_t kHistoryTicks = 600 * kTickRate;

class Recorder : public ClientObserver {
public:
    // At least this many ticks back are kept; with none, everything is.
    explicit Recorder(std::optional<int32_t> keptTicks = kHistoryTicks) : m_keptTicks(keptTicks) {}

    void onSeated(const std::shared_ptr<const Arena>& arena, Seat seat) override;
    void onRoster(const Roster& roster) override { m_stretch.roster = roster; }
    void onTuning(const TuningChange& change) override;
    void onApplied(const AppliedTick& applied) override { m_stretch.applied.push_back(applied); }
    void onState(const State& state) override;
    void onMeasurements(const Measurements& measurements) override;

    bool isEmpty() const { return m_packed.empty() && m_stretch.worlds.empty(); }
    Bytes file() const;

private:
    struct Packed {
        Tick last;
        std::shared_ptr<const Bytes> setting;
        Bytes chunks;
    };

    Packed packed() const;

    std::optional<int32_t> m_keptTicks;
    Setting m_setting;
    std::shared_ptr<const Bytes> m_packedSetting; // null until a state gives its seats
    std::optional<TuningTimeline> m_tunings;
    Stretch m_stretch;
    Measurements m_measurements;
    std::deque<Packed> m_packed;
};

} // namespace kb
