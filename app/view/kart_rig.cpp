#include "app/view/kart_rig.h"

#include "sim/boost.h"
#include "sim/driving.h"

namespace kb {
namespace {

constexpr float kLeanPerAcceleration = 0.0035F; // radians for each m/s²
constexpr float kMostLean = 0.14F;
constexpr float kWheelTrack = 0.7F;
constexpr float kRearWheelScale = 1.15F;
constexpr float kShadowReach = 14;
constexpr float kSkidStride = 0.9F; // metres of mark at a time
constexpr int32_t kFlashTicks = 4;
// Under a ledge the camera is pressed against the helmet, so it takes the driver's view.
constexpr float kNearestShown = 1.5F;

} // namespace

Body bodyOf(const Pose& pose)
{
    Body body;
    body.position = pose.position;
    body.velocity = pose.velocity;
    body.forward = forwardOf(pose.heading);
    body.steering = pose.steering;
    return body;
}

float skidOf(const DrawnKart& kart, const Ground& ground)
{
    const Body body = bodyOf(kart.pose);
    const Input& input = kart.state.input;
    const bool locked =
        dot(body.velocity, body.forward) > 8 && (input.throttle < 0 || input.handbrake);
    const float sliding = shareOf(std::abs(dot(body.velocity, body.right())), 3, 7);
    return ground.rearTouching() > 0 ? std::max(sliding, locked ? 0.5F : 0) : 0;
}

void KartRig::settle(const Body& body, const Ground& ground, float seconds, bool cut)
{
    // In the air the nose follows the arc a little.
    const Vec3 flying =
        normalized(kUp - body.forward * std::clamp(body.velocity.y * 0.03F, -0.3F, 0.3F));
    const bool down = ground.touching() > 0;
    m_up = normalized(mix(m_up, down ? ground.normal : flying,
                          cut ? 1 : 1 - std::exp(-seconds / (down ? 0.05F : 0.25F))));

    const Vec3 change = level(body.velocity - std::exchange(m_velocity, body.velocity));
    if (cut) {
        m_lean = {};
    } else if (seconds > 0) {
        const float angle =
            down ? std::min(length(change) / seconds * kLeanPerAcceleration, kMostLean) : 0;
        m_lean = mix(m_lean, normalized(-change, {}) * angle, 1 - std::exp(-seconds / 0.1F));
    }
    m_wheelAngle =
        wrapped(m_wheelAngle + dot(body.velocity, body.forward) * seconds / kWheelRadius);
    m_flash = std::max(m_flash - seconds / 0.15F, 0.0F);
}

void KartRig::drawChassis(const Posed& posed, QMatrix4x4 place, const Scenery& scenery) const
{
    scenery.put(Model::Kart, place, posed.paint, m_flash);
    if (const Team team = scenery.picture.confirmed.karts[posed.seat].team; team != NoTeam) {
        place.translate(0.55F, 0.9F, 0.95F);
        place.rotate(-60 + 8 * sine(6 * scenery.spin), 0, -1, 0);
        place.scale(0.3F);
        scenery.put(team == FirstTeam ? Model::Pennant : Model::Banner, place, posed.paint);
    }
}

void KartRig::drawWheels(const Posed& posed, const Scenery& scenery) const
{
    const float steer = frontWheelAngle(posed.body, scenery.picture.tuning);
    for (const Ground::Corner corner :
         {Ground::FrontLeft, Ground::FrontRight, Ground::RearLeft, Ground::RearRight}) {
        const bool front = corner == Ground::FrontLeft || corner == Ground::FrontRight;
        const bool left = corner == Ground::FrontLeft || corner == Ground::RearLeft;
        const float scale = front ? 1 : kRearWheelScale;
        QMatrix4x4 wheel = posed.chassis;
        wheel.translate(left ? -kWheelTrack : kWheelTrack,
                        kWheelRadius * scale +
                            std::max(posed.ground.wheels[corner].compression, -0.12F),
                        front ? -kHalfWheelbase : kHalfWheelbase);
        wheel.rotate(front ? -steer / kDegree : 0, 0, 1, 0);
        wheel.rotate(-m_wheelAngle / kDegree, 1, 0, 0);
        wheel.scale(scale);
        scenery.put(Model::Wheel, wheel, posed.paint);
    }
}

void KartRig::drawShadow(const Body& body, const Scenery& scenery)
{
    const std::optional<RayHit> hit =
        scenery.picture.arena->solid.castRay(body.position, kUp * -kShadowReach);
    if (!hit || hit->normal.y < 0.5F) {
        return;
    }
    const float height = hit->share * kShadowReach;
    const float strength = scenery.castsShadowAt(body.position - kUp * kRideHeight) ? 0.18F : 0.5F;
    const Ground under{.normal = hit->normal};
    const Vec3 along = under.along(body.forward);
    const Vec3 centre =
        body.position - kUp * (height - 0.04F) + under.along(normalized(level(-kSun))) * 0.3F;
    scenery.sprites.patch(centre, cross(along, hit->normal) * 1.15F, along * 1.45F,
                          {kShadowColour, strength * (1 - hit->share), 0, 2.6F, 0, 1});
}

void KartRig::drawSkid(const Posed& posed, const Scenery& scenery)
{
    constexpr std::array<Vec3, 3> kChargeColours{
        {{1, 0.95F, 0.7F}, {0.25F, 0.7F, 1}, {1, 0.35F, 0.85F}}};
    const Kart& state = posed.kart.state;
    const bool skidding =
        skidOf(posed.kart, posed.ground) > 0.2F && scenery.isNear(posed.body.position);
    for (size_t side = 0; side < m_skidEnds.size(); ++side) {
        const Wheel& wheel = posed.ground.wheels[Ground::RearLeft + side];
        std::optional<Vec3>& end = m_skidEnds[side];
        if (!skidding || !wheel.touching) {
            end.reset();
            continue;
        }
        const Vec3 here = wheel.ground + posed.body.right() * (side == 0 ? -0.1F : 0.1F);
        if (end && distance(*end, here) > kSkidStride) {
            scenery.skidMarks.add(*end, here, wheel.normal);
            end.reset();
        }
        end = end.value_or(here);
        if (scenery.particles.sometimes(16, scenery.seconds())) {
            scenery.particles.smoke(here + kUp * 0.2F, {0.97F, 0.95F, 0.9F}, 0.6F, 0.5F);
        }
        if (state.driftTicks > 0) {
            const int charge = driftCharge(state, scenery.picture.tuning);
            scenery.sprites.disc(here + kUp * 0.15F, 0.25F + 0.2F * float(charge),
                                 {kChargeColours[charge], 0.9F, 0.4F, 1.5F});
            if (scenery.particles.sometimes(30 + 25 * float(charge), scenery.seconds())) {
                scenery.particles.spark(here + kUp * 0.1F, posed.body.velocity * 0.75F,
                                        kChargeColours[charge]);
            }
        }
    }
}

void KartRig::drawPowers(const Posed& posed, const Scenery& scenery)
{
    const Kart& state = posed.kart.state;
    const Tuning& tuning = scenery.picture.tuning;
    const Vec3 middle = posed.body.position - kUp * 0.2F;
    if (state.blasterTicks > ticksIn(tuning["blaster.interval"]) - kFlashTicks) {
        scenery.sprites.disc(posed.pointAt(kMuzzle), 0.75F, {{1, 0.85F, 0.4F}, 1, 0.6F, 1.3F});
    }
    if (state.protectionTicks > 0 && scenery.picture.confirmed.round.phase != Phase::Countdown) {
        const float fading = shareOf(float(state.protectionTicks), 0, 30);
        scenery.sprites.disc(middle, 1.5F, {{0.3F, 0.75F, 1}, 0.55F * fading, 0.2F, 7, 0.7F});
    }
    if (state.waveTicks > 0) {
        const float left =
            shareOf(float(state.waveTicks), 0, float(ticksIn(tuning["shockwave.charge_time"])));
        scenery.sprites.disc(middle, 1 + 2 * left,
                             {channelsOf(colourOf(Item::Shockwave)), 1, 0.4F, 6, 0.7F * left});
    }
    for (const float side : {-0.17F, 0.17F}) {
        if (state.boostTicks > 0) {
            const Vec3 pipe = posed.pointAt({side, 0.53F, 1.2F});
            const float flicker = 1 + 0.25F * sine(23 * scenery.spin + 9 * side);
            scenery.sprites.streak(pipe + posed.body.forward * 0.3F,
                                   pipe - posed.body.forward * (2 * flicker), 0.24F,
                                   {{1, 0.55F, 0.12F}, 1, 0.35F, 2});
            scenery.sprites.disc(pipe, 0.3F * flicker, {{0.7F, 0.9F, 1}, 1, 0.5F, 2});
        }
    }
}

void KartRig::drawCondition(const Posed& posed, const Scenery& scenery)
{
    const Kart& confirmed = scenery.picture.confirmed.karts[posed.seat];
    Particles& particles = scenery.particles;
    if (!confirmed.onTrack() || confirmed.life != posed.kart.state.life) {
        return;
    }
    if (confirmed.state == KartState::Burning && particles.sometimes(60, scenery.seconds())) {
        particles.flame(posed.body.position);
    } else if (float(confirmed.health) < scenery.picture.tuning["rules.health"] * 0.35F &&
               particles.sometimes(16, scenery.seconds())) {
        particles.smoke(posed.pointAt({0, 0.8F, 0.9F}), {0.22F, 0.22F, 0.25F}, 0.55F, 0.7F);
    }
}

void KartRig::draw(Seat seat, const Scenery& scenery)
{
    const Picture& picture = scenery.picture;
    const DrawnKart& kart = picture.frame.karts[seat];
    const Kart last = std::exchange(m_last, kart.state);
    const Vec3 paint = paintOf(seat, picture);
    if (!kart.visible()) {
        if (isWrecked(last, kart.state)) {
            scenery.particles.explosion(kart.pose.position, 4, paint);
        }
        if (isWrecked(last, kart.state) && scenery.isNear(kart.pose.position)) {
            scenery.debris.scatter(Model::Wheel, 4, kart.pose.position, m_velocity, paint);
            scenery.debris.scatter(Model::Scrap, 7, kart.pose.position, m_velocity, paint);
        }
        return;
    }

    const Body body = bodyOf(kart.pose);
    const Ground ground = castWheelRays(body, *picture.arena);
    const bool cut = !last.onTrack() || last.life != kart.state.life || picture.elapsed == Time{};
    settle(body, ground, scenery.seconds(), cut);
    if (cut) {
        m_skidEnds = {};
    }

    const Vec3 foot = body.position - m_up * kRideHeight;
    const Posed posed{seat, kart, body, ground, paint, facing(foot, body.forward, m_up)};
    if (distance(body.position, scenery.viewpoint.eye) > kNearestShown) {
        drawChassis(posed, facing(foot, body.forward, normalized(m_up + m_lean)), scenery);
        drawWheels(posed, scenery);
    }
    drawShadow(body, scenery);
    drawSkid(posed, scenery);
    drawPowers(posed, scenery);
    drawCondition(posed, scenery);
}

} // namespace kb
