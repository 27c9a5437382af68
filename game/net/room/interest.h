// Chooses what one client in a crowd is told: all about the karts that can touch it before it hears
// again, and sketches of the rest, the most visibly wrong first, for as many bytes as are left.
#pragma once

#include "sim/events.h"
#include "sim/seat_set.h"
#include "tuning/tuning.h"

namespace kb {

class Interest {
public:
    struct Viewer {
        Seat own;
        Seat followed;   // while it has no kart of its own in the round
        int32_t horizon; // ticks that it predicts
        const Arena& arena;
        const Tuning& tuning;
    };

    // The baseline is the view that this one will be coded against, if any.
    void look(const World& truth, const World* baseline, const Viewer& viewer, World& view);
    void noteSent(size_t bytes) { m_credit -= double(bytes); }

    // These go by the last look.
    bool wants(const Event& event) const;
    void thin(AppliedTick& applied) const;

private:
    struct Candidate {
        float urgency;
        Seat seat;
    };

    void chooseExact(const World& truth, const Viewer& viewer);
    void sketchTheRest(const World& truth, const World* baseline, World& view);
    bool wants(const Projectile& projectile, const World* baseline) const;

    Seat m_own = NoSeat;
    Vec3 m_place;
    SeatSet m_exact;
    double m_credit = 0; // bytes
    std::vector<Candidate> m_candidates;
};

// Down to one client, in bytes a second.
double byteBudget(int karts);

} // namespace kb
