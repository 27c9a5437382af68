#include "bots/trap_detector.h"

#include <algorithm>

namespace kb {
namespace {

constexpr int kMaxBlockedTicks = 4 * kTickRate;
constexpr float kConfinementRadius = 18; // metres
constexpr float kRayHeight = 0.4F;       // above the ground: a lower step can be driven over
constexpr float kBrakingSpeed = 1;       // m/s; slower than this, the brake would reverse the kart

// In a shallow pit the nearest point of the mesh is on the rim, behind a step.
bool isOnNavMesh(const Situation& now)
{
    return now.spot && (now.spot->point.y < now.wheels.y + kRayHeight ||
                        now.arena.solid.isClear(now.wheels + kUp * kRayHeight,
                                                now.spot->point + kUp * kRayHeight));
}

// A reset leads to the nearest spawn point, so it is useless if the kart can drive there.
bool canReachNearestSpawnPoint(const Situation& now)
{
    const auto getDistance = [&](const Place& each) { return distance(each.ground, now.wheels); };
    const Vec3 point = std::ranges::min(now.arena.spawnPoints, {}, getDistance).ground;
    if (const std::optional<Spot> end =
            isOnNavMesh(now) ? now.navigator.locate(point) : std::nullopt) {
        return now.navigator.route(*now.spot, *end, true).arrives;
    }
    return now.arena.solid.isClear(now.wheels + kUp * kRayHeight, point + kUp * kRayHeight);
}

} // namespace

bool TrapDetector::detectTrap(const Situation& now, bool isGoalReachable)
{
    if (now.ground.touching() > 0 && now.navigator.isInTrap(now.wheels)) {
        return now.own().blameTicks == 0; // otherwise the reset would wait, so it fights back
    }
    m_isTrapped = m_isTrapped && now.own().hurtTicks == 0;
    m_blockedTicks += now.traits.thoughtTicks;
    // Off the nav mesh there are no routes, so only the distance covered shows progress.
    if (isOnNavMesh(now) ? isGoalReachable : distance(now.wheels, m_anchor) > kConfinementRadius) {
        m_anchor = now.wheels;
        m_blockedTicks = 0;
    } else if (m_blockedTicks > kMaxBlockedTicks) {
        m_blockedTicks = 0;
        m_isTrapped = !canReachNearestSpawnPoint(now);
    }
    return m_isTrapped;
}

void requestReset(const Situation& now, Input& input)
{
    input = input.released();
    const float forwardSpeed = dot(now.body.velocity, now.body.forward);
    if (std::abs(forwardSpeed) > kBrakingSpeed) {
        input.throttle = forwardSpeed > 0 ? -Input::kFullThrottle : Input::kFullThrottle;
    }
    if (now.own().resetRequestTicks == 0) {
        countPress(input.resetPresses);
    }
}

} // namespace kb
