// An opened recording. Stretches are unpacked as they are asked for, so any moment is quick to
// reach.
#pragma once

#include "trace/recording/chunks.h"
#include "trace/recording/contents.h"
#include "trace/trace_log.h"

namespace kb {

// Whatever unpacks may throw InputError.
class Recording {
public:
    Recording(Bytes file, std::string fileName);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    int seats() const { return m_setting.seats; }
    Seat ownSeat() const { return m_setting.own; }
    Tick first() const { return m_stretches.front().first; }
    Tick last() const { return m_stretches.back().last; }
    bool truncated() const { return m_truncated; }
    const Bytes& file() const { return m_file; }

    // Valid until the next call.
    const Stretch& stretchAt(Tick tick);

    TraceLog readErrors();

    struct Verdict {
        int64_t checkedTicks = 0; // none if the recording holds no inputs
        std::optional<FirstDesync> desync;
    };
    Verdict verify();

private:
    [[noreturn]] void failAt(const Chunk& chunk) const;
    const Stretch& stretch(size_t index);
    void useSetting(const Chunk& chunk);

    Bytes m_file;
    std::string m_fileName;
    std::vector<Chunk> m_settings;
    const Chunk* m_settingInUse = nullptr;
    Setting m_setting;
    std::shared_ptr<const Arena> m_arena;
    std::vector<Chunk> m_stretches;
    std::vector<Chunk> m_errors;
    bool m_truncated = true;

    std::optional<size_t> m_unpackedIndex;
    Stretch m_unpacked;
};

TuningTimeline tuningsOf(const Stretch& stretch);

} // namespace kb
