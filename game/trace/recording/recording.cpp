#include "trace/recording/recording.h"

#include "net/desync_check.h"
#include "tuning/input_error.h"

namespace kb {
namespace {

// What the errors may take once unpacked, as a crafted chunk grows 100,000-fold. Ten minutes of a
// crowd take half of the first, and real files about three times their size.
constexpr size_t kErrorBytes = size_t{128} << 20U;
constexpr size_t kErrorBytesPerFileByte = 8;

size_t bytesOfSamples(const TraceLog& log)
{
    size_t bytes = 0;
    for (const Seat seat : log.sources()) {
        bytes += log.samplesOf(seat).size() * sizeof(Sample);
    }
    return bytes;
}

} // namespace

Recording::Recording(Bytes file, std::string fileName)
    : m_file(std::move(file)),
      m_fileName(std::move(fileName))
{
    for (const Chunk& chunk : splitChunks(m_file, m_fileName)) {
        if (chunk.kind == Chunk::Setting) {
            m_settings.push_back(chunk);
        } else if (chunk.kind == Chunk::Stretch) {
            if (m_settings.empty() || chunk.last < chunk.first ||
                (!m_stretches.empty() && (chunk.first < last() || chunk.last < first()))) {
                failAt(chunk);
            }
            m_stretches.push_back(chunk);
        } else if (chunk.kind == Chunk::Errors) {
            m_errors.push_back(chunk);
        }
        m_truncated = chunk.kind != Chunk::End;
    }
    if (m_stretches.empty()) {
        throw InputError(m_fileName +
                         (m_truncated ? ": cut short before its first moment" : ": holds no play"));
    }
    useSetting(m_settings.front());
}

// Arenas are read only as they are reached, as a designer's recording may hold many.
void Recording::useSetting(const Chunk& chunk)
{
    if (m_settingInUse == &chunk) {
        return;
    }
    const std::optional<Setting> setting = settingFrom(chunk.unpack().value_or(Tables{}));
    if (!setting || (m_settingInUse && setting->seats != seats())) {
        failAt(chunk);
    }
    m_arena = readArena(setting->arena, m_fileName + ", its arena");
    m_setting = *setting;
    m_settingInUse = &chunk;
}

void Recording::failAt(const Chunk& chunk) const
{
    throw InputError(m_fileName + ": damaged, at byte " +
                     std::to_string(chunk.packed.data() - m_file.data()));
}

const Stretch& Recording::stretch(size_t index)
{
    if (m_unpackedIndex != index) {
        const Chunk& chunk = m_stretches[index];
        useSetting(*std::prev(
            std::ranges::upper_bound(m_settings, chunk.packed.data(), {},
                                     [](const Chunk& each) { return each.packed.data(); })));
        std::optional<Stretch> unpacked =
            stretchFrom(chunk.unpack().value_or(Tables{}), seats(), m_arena->pads.size());
        if (!unpacked) {
            failAt(chunk);
        }
        m_unpacked = std::move(*unpacked);
        m_unpacked.arena = m_arena;
        m_unpackedIndex = index;
    }
    return m_unpacked;
}

const Stretch& Recording::stretchAt(Tick tick)
{
    const auto later = std::ranges::upper_bound(m_stretches.begin() + 1, m_stretches.end(), tick,
                                                std::less(), &Chunk::first);
    return stretch(later - 1 - m_stretches.begin());
}

TraceLog Recording::readErrors()
{
    TraceLog log(std::nullopt);
    Measurements held;
    size_t heldBytes = 0;
    for (const Chunk& chunk : m_errors) {
        const std::optional<Tables> tables = chunk.unpack();
        if (!tables) {
            failAt(chunk);
        }
        Measurements some = measurementsFrom(*tables);
        for (Correction& correction : std::exchange(some.corrections, {})) {
            heldBytes += sizeof correction + correction.field.size();
            held.corrections.push_back(std::move(correction));
        }
        log.add(some);
        if (heldBytes + bytesOfSamples(log) >
            kErrorBytes + kErrorBytesPerFileByte * m_file.size()) {
            throw InputError(m_fileName + ": holds more errors than a recording of its size can");
        }
    }
    // In order, each goes at the end.
    std::ranges::stable_sort(held.corrections, std::less(), &Correction::noticed);
    log.add(held);

    // A player who left before the end is named as on the last tick that was measured.
    Roster names = stretchAt(last()).roster;
    for (Seat seat{}; seat < seats(); ++seat) {
        if (!log.samplesOf(seat).empty()) {
            names.seats[seat] =
                stretchAt(log.samplesOf(seat).back().tick - kTickRate * 2).roster.seats[seat];
        }
    }
    log.noteRoster(stretchAt(last()).roster);
    log.noteRoster(names);
    return log;
}

Recording::Verdict Recording::verify()
{
    Verdict verdict;
    for (size_t index = 0; index < m_stretches.size(); ++index) {
        const Stretch& each = stretch(index);
        const TuningTimeline tunings = tuningsOf(each);
        DesyncCheck check;
        auto applied = each.applied.begin();
        for (size_t to = 1; to < each.worlds.size(); ++to) {
            const World& world = each.worlds[to];
            for (; applied != each.applied.end() && applied->tick <= world.tick; ++applied) {
                check.add(*applied);
            }
            const DesyncCheck::Result result = check.check(each.worlds[to - 1], world, each.events,
                                                           ownSeat(), *each.arena, tunings);
            verdict.checkedTicks += result.covered ? world.tick - each.worlds[to - 1].tick : 0;
            if (result.difference) {
                verdict.desync = {world.tick, result.difference->field};
                return verdict;
            }
        }
    }
    return verdict;
}

TuningTimeline tuningsOf(const Stretch& stretch)
{
    TuningTimeline tunings(stretch.tunings.front());
    for (const TuningChange& change : stretch.tunings) {
        tunings.add(change);
    }
    return tunings;
}

} // namespace kb
