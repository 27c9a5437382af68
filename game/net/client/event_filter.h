// Decides when an event is shown. Own shots, bumps and blasts show as soon as they are predicted;
// damage, eliminations and pickups wait for the server. A replayed tick repeats none of them.
#pragma once

#include "sim/events.h"

namespace kb {

class EventFilter {
public:
    explicit EventFilter(Seat own) : m_own(own) {}

    bool admitsPredicted(const Event& event)
    {
        return isPredictable(event) && (event.kind != Event::Kind::Shot || event.seat == m_own) &&
               isNew(event, false);
    }
    bool admitsConfirmed(const Event& event) { return !isPredictable(event) || isNew(event, true); }

private:
    static constexpr int32_t kRememberedTicks = 256;
    static constexpr float kSamePlace = 4; // metres

    static bool isPredictable(const Event& event)
    {
        return event.kind == Event::Kind::Shot || event.kind == Event::Kind::Blast ||
               event.kind == Event::Kind::Bump;
    }

    bool isNew(const Event& event, bool confirmed)
    {
        std::erase_if(m_shown, [&](const Event& shown) {
            return event.tick - shown.tick > kRememberedTicks;
        });
        const bool repeat = std::ranges::any_of(m_shown, [&](const Event& shown) {
            // Bumps have no serial number. A blast that was guessed in the wrong place is shown
            // again.
            const bool laterBump =
                event.kind == Event::Kind::Bump && std::abs(event.tick - shown.tick) > kMemoryTicks;
            const bool elsewhere = confirmed && distance(shown.position.vector(),
                                                         event.position.vector()) > kSamePlace;
            return shown.sameAs(event) && !laterBump && !elsewhere;
        });
        if (!repeat) {
            m_shown.push_back(event);
        }
        return !repeat;
    }

    Seat m_own;
    Events m_shown;
};

} // namespace kb
