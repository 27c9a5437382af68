#include "sim/body.h"

namespace kb {
namespace {

constexpr float kSteepestGround = 0.7F; // least upward part of a normal: about 45 degrees
constexpr float kDroop = 0.25F;         // metres that a wheel hangs below its place at rest
constexpr float kMostCompression = 0.3F;

// Ends each wheel's ray on the highest ground below its mount.
void findGround(std::array<Wheel, 4>& wheels, Vec3 centre, const CollisionMesh& solid)
{
    const Float4 x{wheels[0].mount.x, wheels[1].mount.x, wheels[2].mount.x, wheels[3].mount.x};
    const Float4 z{wheels[0].mount.z, wheels[1].mount.z, wheels[2].mount.z, wheels[3].mount.z};
    std::array<const Triangle*, 4> found{};
    Float4 highest = Float4{} + (centre.y - kWheelRayLength);
    solid.visitAround(centre, kWheelRayLength, 0, [&](const Triangle& triangle) {
        if (triangle.normal.y >= kSteepestGround) {
            const Float4 heights = triangle.heightsAt(x, z);
            const auto isHigher = (heights <= centre.y) & (heights > highest);
            highest = isHigher != 0 ? heights : highest;
            for (size_t corner = 0; corner < found.size(); ++corner) {
                found[corner] = isHigher[corner] != 0 ? &triangle : found[corner];
            }
        }
    });
    for (size_t corner = 0; corner < found.size(); ++corner) {
        Wheel& wheel = wheels[corner];
        wheel.ground = {wheel.mount.x, highest[corner], wheel.mount.z};
        if (found[corner]) {
            wheel.touching = true;
            wheel.normal = found[corner]->normal;
            wheel.surface = found[corner]->surface;
        }
    }
}

Vec3 meanNormal(const Ground& ground)
{
    const auto part = [&](Ground::Corner corner) {
        return ground.wheels[corner].touching ? ground.wheels[corner].normal : Vec3{};
    };
    // Summed an axle at a time, so that left and right round alike.
    return normalized((part(Ground::FrontLeft) + part(Ground::FrontRight)) +
                      (part(Ground::RearLeft) + part(Ground::RearRight)));
}

} // namespace

Ground castWheelRays(const Body& body, const Arena& arena)
{
    Ground ground;
    const Vec3 ahead = body.forward * kHalfWheelbase;
    const Vec3 aside = body.right() * kHalfTrack;
    const std::array offsets{ahead - aside, ahead + aside, -ahead - aside, aside - ahead};
    for (size_t corner = 0; corner < offsets.size(); ++corner) {
        ground.wheels[corner].mount = body.position + offsets[corner];
    }
    findGround(ground.wheels, body.position, arena.solid);

    // The chassis has no pitch or roll of its own: it is taken to lie along the ground.
    const Vec3 tilt = meanNormal(ground);
    const int reaching = ground.touching();
    for (Wheel& wheel : ground.wheels) {
        const float compression = kRideHeight - dot(body.position - wheel.ground, tilt);
        wheel.touching = wheel.touching && compression > -kDroop;
        wheel.compression = wheel.touching ? std::min(compression, kMostCompression) : -kDroop;
    }
    ground.normal = ground.touching() == reaching ? tilt : meanNormal(ground);
    return ground;
}

} // namespace kb
