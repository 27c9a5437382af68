// Finds the karts near a place without looking at the others. It may name a few too many but never
// too few, and always in the order of their seats, so a search through it ends exactly as a search
// through every kart would.
#pragma once

#include "sim/seat_set.h"

namespace kb {

// The ground is cut into strips along each axis, and a kart is near if it is in a near strip of
// both. Strips far apart share a set, so no arena is too large.
class BroadPhase {
public:
    BroadPhase() = default;

    // Of the karts on the track.
    explicit BroadPhase(const World& world)
    {
        for (Seat seat{}; seat < world.endSeat(); ++seat) {
            if (const Kart& kart = world.karts[seat]; kart.onTrack()) {
                add(seat, kart.motion.position);
            }
        }
    }

    void add(Seat seat, Fixed3 position)
    {
        m_alongX[setOf(stripOf(position.x))].add(seat);
        m_alongZ[setOf(stripOf(position.z))].add(seat);
    }

    SeatSet near(Vec3 place, float range) const
    {
        const float reach = std::min(range + kSlack, kEverywhere);
        return between(m_alongX, place.x - reach, place.x + reach) &
               between(m_alongZ, place.z - reach, place.z + reach);
    }

private:
    static constexpr int kStripShift = 13; // 8 m
    static constexpr int32_t kSets = 32;
    static constexpr float kSlack = 0.05F; // metres, so that rounding never decides
    static constexpr float kEverywhere = kSets * (1 << kStripShift) / kFixedScale;

    using Strips = std::array<SeatSet, kSets>;

    static int32_t stripOf(int32_t fixed) { return fixed >> kStripShift; }
    static size_t setOf(int32_t strip) { return uint32_t(strip) % kSets; }

    static SeatSet between(const Strips& strips, float low, float high)
    {
        const int32_t first = stripOf(int32_t(low * kFixedScale));
        const int32_t last = std::min(stripOf(int32_t(high * kFixedScale)), first + kSets - 1);
        SeatSet found = strips[setOf(first)] | strips[setOf(last)];
        for (int32_t strip = first + 1; strip < last; ++strip) {
            found = found | strips[setOf(strip)];
        }
        return found;
    }

    Strips m_alongX;
    Strips m_alongZ;
};

} // namespace kb
