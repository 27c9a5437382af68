// Re-simulates from one true world to a later one with what the server applied. Any difference is a
// bug. Clients do this live, and the lab does it to recordings. In a crowd it can speak only for
// the karts that no sketch can have reached.
#pragma once

#include "sim/compare.h"
#include "sim/events.h"
#include "sim/tuning_timeline.h"

#include <deque>

namespace kb {

class DesyncCheck {
public:
    void add(const AppliedTick& applied);

    struct Result {
        bool covered = false; // all that bore on the own kart between the two was known
        std::optional<Difference> difference;
        const World* simulated = nullptr; // until the next check
    };
    Result check(const World& from, const World& to, std::span<const Event> told, Seat own,
                 const Arena& arena, const TuningTimeline& tunings);

private:
    Result checkSheltered(const World& from, const World& to, std::span<const Event> told,
                          Seat own);

    std::deque<AppliedTick> m_applied; // consecutive
    World m_world;
    Events m_events;
    std::vector<Command> m_commands;
};

} // namespace kb
