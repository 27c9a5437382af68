// Whether a client's inputs go as datagrams. Any datagram from the server shows that the lane works
// both ways, as the server sends them only in answer to ones that it has just had.
#pragma once

#include "wire/messages.h"

namespace kb {

enum class Transport : uint8_t { Auto, WebSocket, Udp };
inline constexpr std::array<std::string_view, 3> kTransportNames{"auto", "ws", "udp"};

class LaneChoice {
public:
    void noteReady()
    {
        m_isReady = true;
        m_unanswered = 0;
    }
    void noteDatagram(Time now)
    {
        m_provenAt = now;
        m_unanswered = 0;
    }

    bool wasEverProven() const { return m_provenAt.has_value(); }
    bool works(Time now) const { return m_provenAt && now - *m_provenAt < kPatience; }

    // True if a probe should go now. They go only while nothing else is coming.
    bool takeProbe(Time now)
    {
        const Time pause = m_unanswered < kEagerProbes ? kEagerPause : kCalmPause;
        if (!m_isReady || (m_provenAt && now - *m_provenAt < kEagerPause) ||
            (m_probedAt && now - *m_probedAt < pause)) {
            return false;
        }
        m_probedAt = now;
        ++m_unanswered;
        return true;
    }

private:
    static constexpr Time kPatience{0.4};
    static constexpr Time kEagerPause{0.15};
    static constexpr Time kCalmPause{1};
    static constexpr int kEagerProbes = 5;

    bool m_isReady = false;
    std::optional<Time> m_provenAt;
    std::optional<Time> m_probedAt;
    int m_unanswered = 0;
};

} // namespace kb
