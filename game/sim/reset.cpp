#include "sim/reset.h"

#include "sim/projectiles.h"

#include <algorithm>
#include <utility>

namespace kb {
namespace {

constexpr int32_t kDelayTicks = 2 * kTickRate;
// Finite, or an idle enemy could keep a kart trapped for the whole round.
constexpr int32_t kDelayTicksNearEnemy = 8 * kTickRate;
constexpr int32_t kRequestTimeoutTicks = 3 * kTickRate; // of driving on
constexpr float kMaxSpeed = 1.5F;                       // m/s

// Only the kart's own state decides this, so a client with coarse states of the others agrees.
ResetBlocker findInterruption(const Kart& kart)
{
    if (length(kart.motion.velocity.vector()) > kMaxSpeed) {
        return ResetBlocker::Moving;
    }
    if (kart.hurtTicks > 0 || kart.blameTicks > 0) {
        return ResetBlocker::Attacked;
    }
    if (kart.input.fire || kart.blasterTicks > 0 || kart.itemTicks > 0) {
        return ResetBlocker::Firing;
    }
    // A hit on a shield changes no state, so it could not interrupt the delay.
    return kart.protectionTicks > 0 ? ResetBlocker::Shielded : ResetBlocker::None;
}

bool isEnemyInSight(const World& world, Seat slot, const Arena& arena, float range)
{
    const Vec3 position = world.karts[slot].position();
    for (Seat other{}; other < world.endSeat(); ++other) {
        const Kart& kart = world.karts[other];
        if (kart.onTrack() && world.areFoes(slot, other) &&
            distance(position, kart.position()) < range &&
            arena.solid.isClear(position, kart.position())) {
            return true;
        }
    }
    return false;
}

} // namespace

ResetStatus getResetStatus(const World& world, Seat slot, const Arena& arena, const Tuning& tuning)
{
    const Kart& kart = world.karts[slot];
    if (const ResetBlocker blocker = findInterruption(kart); blocker != ResetBlocker::None) {
        return {blocker};
    }
    if (findMissileTargeting(world, slot)) {
        return {ResetBlocker::Missile};
    }
    if (kart.resetWaitTicks < kDelayTicksNearEnemy &&
        isEnemyInSight(world, slot, arena, tuning["blaster.range"])) {
        return {ResetBlocker::Enemy, kDelayTicksNearEnemy - kart.resetWaitTicks};
    }
    if (kart.resetWaitTicks < kDelayTicks) {
        return {ResetBlocker::Delay, kDelayTicks - kart.resetWaitTicks};
    }
    return {};
}

bool advanceReset(const StepContext& context, Seat slot)
{
    Kart& kart = context.world.karts[slot];
    const bool isPressed =
        std::exchange(kart.resetPressesUsed, kart.input.resetPresses) != kart.input.resetPresses;
    if ((!isPressed && kart.resetRequestTicks == 0) || kart.state != KartState::Driving ||
        context.world.round.phase == Phase::Countdown) {
        kart.resetRequestTicks = kart.resetWaitTicks = 0;
        return false;
    }
    const ResetBlocker interruption = findInterruption(kart);
    if (isPressed || interruption != ResetBlocker::Moving) {
        kart.resetRequestTicks = kRequestTimeoutTicks;
    }
    kart.resetWaitTicks = interruption == ResetBlocker::None
                              ? std::min(kart.resetWaitTicks + 1, kDelayTicksNearEnemy)
                              : 0;
    return kart.resetWaitTicks >= kDelayTicks &&
           getResetStatus(context.world, slot, context.arena, context.tuning).blocker ==
               ResetBlocker::None;
}

} // namespace kb
