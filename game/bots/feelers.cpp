#include "bots/feelers.h"

#include "bots/test_drive.h"

namespace kb {
namespace {

constexpr float kBumperDrop = 0.55F; // below the hull's centre, to find low kerbs
constexpr float kWallSteepness = 0.7F;
constexpr float kFanStep = 24 * kDegree;
constexpr int kFanSteps = 7;
constexpr int kGroundProbes = 3;

} // namespace

float roomAhead(const Arena& arena, const Body& body, Vec3 direction, float limit)
{
    const Vec3 shoulder = cross(direction, kUp) * (kHullRadius - 0.05F);
    const Vec3 bumper = body.position - kUp * kBumperDrop;
    float room = limit;
    for (const Vec3 from : {bumper + shoulder, bumper - shoulder}) {
        const std::optional<RayHit> hit = arena.solid.castRay(from, direction * limit);
        if (hit && hit->normal.y < kWallSteepness) {
            room = std::min(room, limit * hit->share);
        }
    }
    for (int probe = 1; probe <= kGroundProbes; ++probe) {
        const Vec3 over = body.position + direction * (room * float(probe) / kGroundProbes);
        if (isOverTheVoid(over + kUp * kRideHeight, arena)) {
            return room * float(probe - 1) / kGroundProbes;
        }
    }
    return room;
}

float openHeading(const Arena& arena, const Body& body, Vec3 goal)
{
    const Vec3 way = level(goal - body.position);
    const float wanted = headingOf(way);
    const float lookAhead = 7 + length(body.velocity) * 0.6F;
    if (const float limit = std::min(lookAhead, length(way));
        roomAhead(arena, body, forwardOf(wanted), limit) >= limit) {
        return wanted;
    }

    float best = wanted;
    float bestScore = -1e9F;
    for (int step = -kFanSteps; step <= kFanSteps; ++step) {
        const float offset = float(step) * kFanStep;
        const Vec3 direction = forwardOf(wanted + offset);
        // Keeping on as it points counts too, or it would dither between two ways round.
        const float score = 4 * roomAhead(arena, body, direction, lookAhead) / lookAhead -
                            std::abs(offset) + 0.7F * dot(direction, body.forward);
        if (score > bestScore) {
            bestScore = score;
            best = wanted + offset;
        }
    }
    return best;
}

} // namespace kb
