#include "sim/driving.h"

#include "sim/boost.h"

namespace kb {
namespace {

constexpr float kWalkingPace = 0.4F;  // m/s; slower than this, the brake is on or turns to reverse
constexpr float kRestSpeed = 0.01F;   // m/s; too slow to change a position, so it is rest
constexpr float kLeastSlideSpeed = 2; // m/s; a slower kart has no slide worth the name
constexpr float kFullSlideSpeed = 6;
constexpr float kFullSwingSlide = 5 * kDegree;
constexpr float kMostWheelAngle = 60 * kDegree;

float approach(float value, float target, float most)
{
    return value + std::clamp(target - value, -most, most);
}

float throttleOf(const Input& input)
{
    return float(input.throttle) / Input::kFullThrottle;
}

// As an acceleration, like every load here.
float downforceOn(const Body& body, const Tuning& tuning)
{
    const Vec3 travel = level(body.velocity);
    return tuning["air.downforce"] * dot(travel, travel) / tuning["body.mass"];
}

void windSteering(Body& body, const Input& input, const Tuning& tuning)
{
    body.steering = approach(body.steering, float(input.steer) / Input::kFullSteer,
                             tuning["steering.rate"] * kTickSeconds);
}

// Each of these notes its force as this tick's change of velocity.
void applyAir(Body& body, const Tuning& tuning, Forces& forces)
{
    const float drag = tuning["air.drag"] * length(body.velocity) / tuning["body.mass"];
    forces.drag = body.velocity * (-drag * kTickSeconds);
    body.velocity += forces.drag;
    body.velocity.y -= tuning["air.gravity"] * kTickSeconds;
}

// The springs are preloaded with the kart's load, so no tuning changes its ride height.
void applySuspension(Body& body, const Ground& ground, float sinking, const Tuning& tuning,
                     Forces& forces)
{
    const float rate = 2 * kPi * tuning["suspension.frequency"];
    const float preload = tuning["air.gravity"] * ground.normal.y;
    const float damper = 2 * tuning["suspension.damping"] * rate * sinking;
    const auto push = [&](Ground::Corner corner) {
        const Wheel& wheel = ground.wheels[corner];
        const float force = preload + rate * rate * wheel.compression + damper;
        return forces.wheelLoads[corner] = wheel.touching ? std::max(force, 0.0F) / 4 : 0;
    };
    const float total = (push(Ground::FrontLeft) + push(Ground::FrontRight)) +
                        (push(Ground::RearLeft) + push(Ground::RearRight));
    body.velocity += ground.normal * (total * kTickSeconds);
}

Vec3 engineChange(const Body& body, const Input& input, Vec3 nose, float speedBefore,
                  float traction, const Tuning& tuning)
{
    const float throttle = throttleOf(input);
    const float perNewton = kTickSeconds / tuning["body.mass"];
    const bool opposed = throttle * speedBefore < 0 && std::abs(speedBefore) > kWalkingPace;

    float push = 0;
    float resistance = tuning["body.rolling_resistance"] * perNewton;
    if (opposed) {
        resistance += std::abs(throttle) * tuning["engine.brake_force"] * perNewton * traction;
    }
    if (throttle > 0) {
        push = throttle * tuning["engine.force"] * perNewton;
    } else if (throttle < 0 && !opposed) {
        const float limit = tuning["engine.reverse_speed"];
        push = throttle * tuning["engine.reverse_force"] * perNewton *
               (1 - shareOf(-speedBefore, limit * 0.8F, limit));
    } else if (throttle == 0 && std::abs(speedBefore) < kWalkingPace) {
        resistance +=
            tuning["air.gravity"] * std::abs(nose.y) * kTickSeconds; // parked, on any slope
    } else if (throttle == 0 && input.handbrake) {
        resistance += tuning["engine.brake_force"] / 2 * perNewton;
    }
    if (body.boosted && throttle >= 0) {
        push += tuning["boost.force"] * perNewton;
    }
    const float speed = dot(body.velocity, nose);
    return nose * (approach(speed + push, 0, resistance) - speed);
}

struct Axle {
    float lever; // metres ahead of the centre
    float angle; // to the right
    float grip;  // the most sideways acceleration that it can give
    float slideLoss = 0;
};

Forces::Axle applyTyres(Body& body, const Axle& axle, Vec3 nose, Vec3 side, const Tuning& tuning)
{
    const float sin = sine(axle.angle);
    const float cos = cosine(axle.angle);
    const Vec3 rolling = nose * cos + side * sin;
    const Vec3 across = side * cos - nose * sin;
    const Vec3 velocity = body.velocity - side * (body.spin * axle.lever);
    const float sliding = dot(velocity, across);
    const float slip = angleOf(std::abs(sliding), std::abs(dot(velocity, rolling)));

    const float peak = tuning["tyres.peak_slip"] * kDegree;
    const float loss = axle.slideLoss * shareOf(slip, peak, 2 * peak);
    const float available = axle.grip * gripAtSlip(slip, tuning) * (1 - loss) * kTickSeconds;

    // Friction may stop the slide but never reverse it, which keeps a slow kart still.
    const float inertia = tuning["body.yaw_radius"] * tuning["body.yaw_radius"];
    const float arm = axle.lever * cos;
    const float impulse = std::clamp(-sliding / (1 + arm * arm / inertia), -available, available);
    body.velocity += across * impulse;
    body.spin -= impulse * arm / inertia;
    return {across * impulse, slip,
            axle.grip > 0 ? std::abs(impulse) / (axle.grip * kTickSeconds) : 0};
}

// The only source of yaw besides a blow, which gives the kart its weight.
void applyGrip(Body& body, const Input& input, const Ground& ground, Vec3 nose, float traction,
               const Tuning& tuning, Forces& forces)
{
    // The steady load, not the springs' bounce, so that grip does not flicker after a landing.
    const float load = tuning["air.gravity"] * ground.normal.y + downforceOn(body, tuning);
    const float wheelGrip = tuning["tyres.grip"] * traction * load / 4;
    const float atSpeed = shareOf(length(body.velocity), kLeastSlideSpeed, kFullSlideSpeed);
    const float handbrake =
        input.handbrake ? mix(1.0F, tuning["tyres.handbrake_grip"], atSpeed) : 1;
    const float wheelspin = std::max(throttleOf(input), 0.0F) * tuning["tyres.throttle_slide"];

    // The trailing axle has the extra grip, or reversing into a turn would end in a spin.
    const bool reversing = dot(body.velocity, nose) < 0;
    const float bias = tuning["tyres.rear_bias"];
    const Axle front{kHalfWheelbase, frontWheelAngle(body, tuning),
                     wheelGrip * float(ground.frontTouching()) * (reversing ? bias : 1)};
    const Axle rear{-kHalfWheelbase, 0,
                    wheelGrip * float(ground.rearTouching()) * (reversing ? 1 : bias) * handbrake,
                    input.handbrake ? 0 : wheelspin * atSpeed};
    const Vec3 side = cross(nose, ground.normal);
    forces.front = applyTyres(body, front, nose, side, tuning);
    forces.rear = applyTyres(body, rear, nose, side, tuning);
}

void applyForces(Body& body, const Input& input, const Ground& ground, const Tuning& tuning,
                 Forces& forces)
{
    const Vec3 velocityBefore = body.velocity;
    windSteering(body, input, tuning);
    applyAir(body, tuning, forces);
    if (ground.touching() == 0) {
        body.spin -= body.spin * (tuning["air.spin_fade"] * kTickSeconds);
        return;
    }
    const Vec3 nose = ground.along(body.forward);
    const float traction = mix(1.0F, tuning["tyres.ice_grip"],
                               float(ground.wheelsOn(Surface::Ice)) / float(ground.touching()));
    applySuspension(body, ground, -dot(velocityBefore, ground.normal), tuning, forces);
    forces.drive = engineChange(body, input, nose, dot(velocityBefore, nose), traction, tuning);
    body.velocity += forces.drive;
    applyGrip(body, input, ground, nose, traction, tuning, forces);
    if (input.throttle == 0 && length(body.velocity) < kRestSpeed) {
        body.velocity = {};
    }
}

} // namespace

float gripAtSlip(float slip, const Tuning& tuning)
{
    const float peak = tuning["tyres.peak_slip"] * kDegree;
    if (slip < peak) {
        const float share = slip / peak;
        return share * (2 - share);
    }
    const float sliding = shareOf(slip, peak, tuning["tyres.slide_slip"] * kDegree);
    return mix(1.0F, tuning["tyres.slide_grip"], smoothStep(sliding));
}

float frontWheelAngle(const Body& body, const Tuning& tuning)
{
    const float ahead = dot(body.velocity, body.forward);
    const float fast = shareOf(length(level(body.velocity)), 0, tuning["steering.fast_speed"]);
    const float lock =
        mix(tuning["steering.lock"], tuning["steering.fast_lock"], fast * (2 - fast));

    // Like castors, the wheels swing toward the way that a sliding kart travels. Keys cannot
    // countersteer finely, so this is what makes a slide catchable.
    const float beyondPeak = approach(body.slide(), 0, tuning["tyres.peak_slip"] * kDegree);
    const float swing = body.spin * tuning["steering.anticipation"] *
                        shareOf(std::abs(beyondPeak), 0, kFullSwingSlide);
    const float castor = (beyondPeak * tuning["steering.countersteer"] + swing) *
                         shareOf(ahead, kLeastSlideSpeed, kFullSlideSpeed);
    return std::clamp(body.steering * lock * kDegree + castor, -kMostWheelAngle, kMostWheelAngle);
}

void applyDrivingForces(Body& body, const Input& input, const Ground& ground, const Tuning& tuning)
{
    Forces unread;
    applyForces(body, input, ground, tuning, unread);
}

Forces forcesOn(const Kart& kart, const Arena& arena, const Tuning& tuning)
{
    Body body(kart.motion);
    body.boosted = kart.boostTicks > 0;
    const Ground ground = castWheelRays(body, arena);
    const float downforce = downforceOn(body, tuning) / 4;
    Forces forces;
    applyForces(body, extendHandbrakeTap(kart), ground, tuning, forces);
    for (Vec3* change :
         {&forces.front.sideways, &forces.rear.sideways, &forces.drive, &forces.drag}) {
        *change = *change * (tuning["body.mass"] / kTickSeconds);
    }
    for (size_t corner = 0; corner < forces.wheelLoads.size(); ++corner) {
        float& load = forces.wheelLoads[corner];
        load = ground.wheels[corner].touching ? (load + downforce) * tuning["body.mass"] : 0;
    }
    return forces;
}

} // namespace kb
