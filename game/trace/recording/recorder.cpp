#include "trace/recording/recorder.h"

#include "trace/recording/chunks.h"

namespace kb {
namespace {

// A seek unpacks this much, and a cut loses at most this much.
constexpr int32_t kStretchTicks = 2 * kTickRate;
constexpr size_t kMostMeasurements = 8192; // in a stretch; honest players make an eighth of it

} // namespace

// No `step` may lead to the world that follows a Welcome, so that begins a stretch of its own.
void Recorder::onSeated(const std::shared_ptr<const Arena>& arena, Seat seat)
{
    if (!m_stretch.worlds.empty()) {
        m_packed.push_back(packed());
        m_stretch = {.roster = m_stretch.roster};
        m_measurements = {};
    }
    m_packedSetting = arena->source == m_setting.arena ? m_packedSetting : nullptr;
    m_setting.arena = arena->source;
    m_setting.own = seat;
}

void Recorder::onTuning(const TuningChange& change)
{
    if (m_tunings) {
        m_tunings->add(change);
    } else {
        m_tunings.emplace(change);
    }
}

void Recorder::onMeasurements(const Measurements& measurements)
{
    m_measurements.append(measurements, kMostMeasurements);
}

void Recorder::onState(const State& state)
{
    const World& world = state.world;
    if (!m_stretch.worlds.empty() && world.tick <= m_stretch.worlds.back().tick) {
        return;
    }
    if (!m_packedSetting) {
        m_setting.seats = world.endSeat();
        Bytes chunk;
        appendChunk(chunk, Chunk::Setting, {}, {}, tablesOf(m_setting));
        m_packedSetting = std::make_shared<const Bytes>(std::move(chunk));
    }
    m_stretch.worlds.push_back(world);
    m_stretch.events.insert(m_stretch.events.end(), state.events.begin(), state.events.end());
    if (world.tick - m_stretch.worlds.front().tick < kStretchTicks) {
        return;
    }
    m_packed.push_back(packed());
    m_stretch = {.worlds = {world}, .roster = m_stretch.roster};
    m_measurements = {};
    if (m_tunings) {
        m_tunings->forgetBefore(world.tick);
    }
    while (m_keptTicks && world.tick - m_packed.front().last > *m_keptTicks) {
        m_packed.pop_front();
    }
}

Recorder::Packed Recorder::packed() const
{
    Stretch stretch = m_stretch;
    const std::deque<TuningChange> changes = m_tunings.value_or(TuningTimeline()).changes();
    stretch.tunings.assign(changes.begin(), changes.end());
    const Tick first = stretch.worlds.front().tick;
    const Tick last = stretch.worlds.back().tick;
    Packed packed{last, m_packedSetting, {}};
    appendChunk(packed.chunks, Chunk::Stretch, first, last, tablesOf(stretch));
    appendChunk(packed.chunks, Chunk::Errors, first, last, tablesOf(m_measurements));
    return packed;
}

Bytes Recorder::file() const
{
    Bytes file;
    appendSignature(file);
    const Bytes* setting = nullptr;
    const auto append = [&](const Packed& packed) {
        if (std::exchange(setting, packed.setting.get()) != packed.setting.get()) {
            file.insert(file.end(), setting->begin(), setting->end());
        }
        file.insert(file.end(), packed.chunks.begin(), packed.chunks.end());
    };
    std::ranges::for_each(m_packed, append);
    if (!m_stretch.worlds.empty()) {
        append(packed());
    }
    appendChunk(file, Chunk::End, {}, {}, {});
    return file;
}

} // namespace kb
