#include "app/hud/reset_prompt.h"

#include "sim/reset.h"

namespace kb {
namespace {

constexpr float kConfinementRadius = 15; // metres
constexpr Time kHintDelay{6};

QString describeReset(const ResetStatus& status)
{
    const int seconds = std::max(wholeSecondsIn(status.remainingTicks), 1);
    switch (status.blocker) {
    case ResetBlocker::Moving:
        return "Stop to reset, or drive on to cancel";
    case ResetBlocker::Attacked:
        return "Reset waits: you were just attacked";
    case ResetBlocker::Firing:
        return "Reset waits: hold your fire";
    case ResetBlocker::Shielded:
        return "Reset waits for your shield to end";
    case ResetBlocker::Missile:
        return "Reset waits: a missile is following you";
    case ResetBlocker::Enemy:
        return QString("Enemy in sight  ·  reset in %1").arg(seconds);
    case ResetBlocker::Delay:
    case ResetBlocker::None:
        break;
    }
    return QString("Reset in %1").arg(seconds);
}

} // namespace

QString ResetPrompt::updateText(const Picture& picture, const QString& resetKey)
{
    const World& world = picture.confirmed;
    if (!picture.showsOwnKart() || world.round.phase == Phase::Countdown) {
        m_confinedTime = {};
        return {};
    }
    const Kart& kart = world.karts[picture.own];
    if (kart.resetRequestTicks > 0 || kart.input.fire ||
        distance(kart.position(), m_anchor) > kConfinementRadius) {
        m_anchor = kart.position();
        m_confinedTime = {};
    } else if (kart.input.throttle != 0) {
        m_confinedTime += picture.elapsed;
    }
    if (kart.resetRequestTicks > 0) {
        return describeReset(getResetStatus(world, picture.own, *picture.arena, picture.tuning));
    }
    return m_confinedTime > kHintDelay ? QString("Stuck? %1 resets your kart").arg(resetKey)
                                       : QString();
}

} // namespace kb
