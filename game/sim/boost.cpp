#include "sim/boost.h"

namespace kb {
namespace {

constexpr float kDriftBegins = 15 * kDegree;
constexpr float kDriftEnds = 8 * kDegree;
constexpr float kLeastDriftSpeed = 7; // m/s; a slower slide is a spin, and earns nothing
constexpr int kMostCharge = 2;
// A slide peaks well after a short tap of the handbrake has ended.
constexpr int32_t kDriftWindowTicks = kTickRate / 2;
constexpr int32_t kTapExtensionTicks = 9;

} // namespace

void boostFor(Kart& kart, float seconds)
{
    kart.boostTicks = std::max(kart.boostTicks, ticksIn(seconds));
}

Input extendHandbrakeTap(const Kart& kart)
{
    Input input = kart.input;
    input.handbrake =
        input.handbrake ||
        (kart.driftWindowTicks >= kDriftWindowTicks - kTapExtensionTicks && kart.driftTicks == 0 &&
         input.throttle > 0 && std::abs(input.steer) > Input::kFullSteer / 2);
    return input;
}

int driftCharge(const Kart& kart, const Tuning& tuning)
{
    return std::min(kart.driftTicks / ticksIn(tuning["boost.drift_time"]), kMostCharge);
}

void earnBoost(Kart& kart, const Body& body, const Ground& ground, const Tuning& tuning)
{
    if (ground.wheelsOn(Surface::Boost) > 0) {
        boostFor(kart, tuning["boost.pad_time"]);
    }
    if (kart.input.handbrake) {
        kart.driftWindowTicks = kDriftWindowTicks;
    }
    if (ground.touching() == 0 || (kart.driftTicks == 0 && kart.driftWindowTicks == 0)) {
        return; // a drift outlasts a hop; only the handbrake begins one, not a blow or ice
    }
    if (length(body.velocity) < kLeastDriftSpeed || dot(body.velocity, body.forward) < 0) {
        kart.driftTicks = 0;
    } else if (std::abs(body.slide()) > (kart.driftTicks > 0 ? kDriftEnds : kDriftBegins)) {
        kart.driftTicks += int(driftCharge(kart, tuning) < kMostCharge);
    } else {
        boostFor(kart, float(driftCharge(kart, tuning)) * tuning["boost.drift_reward"]);
        kart.driftTicks = 0;
    }
}

} // namespace kb
