// The forces on one kart: springs, engine, tyres and air.
#pragma once

#include "sim/body.h"
#include "tuning/tuning.h"

namespace kb {

// What acted on a kart in one tick. Forces are in newtons.
struct Forces {
    struct Axle {
        Vec3 sideways;
        float slip = 0;     // radians
        float gripUsed = 0; // share of what it has at its best slip angle
    };

    Axle front;
    Axle rear;
    Vec3 drive; // engine, brake and rolling resistance
    Vec3 drag;
    std::array<float, 4> wheelLoads{}; // by corner: spring and downforce
};

// Changes velocity, spin and steering. The position is left to the hull's move.
void applyDrivingForces(Body& body, const Input& input, const Ground& ground, const Tuning& tuning);

// The same sums, made only to be looked at.
Forces forcesOn(const Kart& kart, const Arena& arena, const Tuning& tuning);

// The share of its best grip that a tyre has at a slip angle, in radians.
float gripAtSlip(float slip, const Tuning& tuning);

// The angle of the front wheels, in radians to the right.
float frontWheelAngle(const Body& body, const Tuning& tuning);

} // namespace kb
