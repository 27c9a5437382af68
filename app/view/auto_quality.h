// Steps the quality down until frames are quick enough.
#pragma once

#include "app/settings/settings.h"

namespace kb {

class AutoQuality {
public:
    explicit AutoQuality(Quality first = Quality::Low) : m_level(first) {}

    Quality level() const { return m_level; }

    // True if the level has changed. The median ignores a lone hitch.
    bool note(Time frameTime)
    {
        m_frames.push_back(frameTime);
        m_span += frameTime;
        if (m_span < kTrial || m_frames.size() < kLeastFrames) {
            return false;
        }
        std::ranges::sort(m_frames);
        const bool lowered = m_frames[m_frames.size() / 2] > kSlowFrame && m_level > Quality::Low;
        *this = AutoQuality(Quality(int(m_level) - int(lowered)));
        return lowered;
    }

private:
    static constexpr Time kTrial{1.5};
    static constexpr size_t kLeastFrames = 10;
    static constexpr Time kSlowFrame{1.0 / 48};

    Quality m_level;
    std::vector<Time> m_frames;
    Time m_span{};
};

} // namespace kb
