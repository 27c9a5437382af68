// A kart's motion as floats, for the length of one step, and the ground under its wheels.
#pragma once

#include "sim/world.h"

namespace kb {

struct Body {
    explicit Body(const Motion& motion = {})
        : position(motion.position.vector()),
          velocity(motion.velocity.vector()),
          forward(forwardOf(motion.headingAngle())),
          spin(fromFixed(motion.spin)),
          steering(fromFixed(motion.steering))
    {}

    Vec3 right() const { return {-forward.z, 0, forward.x}; }
    // From the way it points to the way it travels, in radians to the right.
    float slide() const
    {
        return angleOf(dot(velocity, right()), std::abs(dot(velocity, forward)));
    }

    Vec3 position;
    Vec3 velocity;
    Vec3 forward; // level
    float spin;
    float steering;
    bool boosted = false;
    Vec3 shift; // this tick's movement besides the velocity's, such as parting from another kart
    Vec3 wallNormal; // of the last wall that this tick's move pressed against, or zero
};

struct Wheel {
    bool touching = false;
    Vec3 mount;  // where its ray starts
    Vec3 ground; // where the ray ends
    Vec3 normal;
    Surface surface = Surface::Firm;
    float compression = 0; // metres above its place at rest
};

struct Ground {
    enum Corner : uint8_t { FrontLeft, FrontRight, RearLeft, RearRight };

    std::array<Wheel, 4> wheels;
    Vec3 normal = kUp; // the mean under the wheels that touch

    int touching(Corner left, Corner right) const
    {
        return int(wheels[left].touching) + int(wheels[right].touching);
    }
    int frontTouching() const { return touching(FrontLeft, FrontRight); }
    int rearTouching() const { return touching(RearLeft, RearRight); }
    int touching() const { return frontTouching() + rearTouching(); }

    int wheelsOn(Surface surface) const
    {
        return int(std::ranges::count_if(wheels, [&](const Wheel& wheel) {
            return wheel.touching && wheel.surface == surface;
        }));
    }

    // A level direction, tilted to lie on this ground.
    Vec3 along(Vec3 direction) const
    {
        return normalized(direction - kUp * (dot(direction, normal) / normal.y));
    }
};

// How far below the hull's centre the wheel rays reach: enough for the steepest ground.
inline constexpr float kWheelRayLength = 2.4F;

Ground castWheelRays(const Body& body, const Arena& arena);

} // namespace kb
