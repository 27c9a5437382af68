#include "net/view.h"

namespace kb {
namespace {

constexpr float kRammingRange = 3; // metres
constexpr float kBriskSpeed = 22;  // m/s: how far the target may have come since it was there

// m/s. Easing over the distance that this covers in the delay, time never runs backwards for karts
// that part at under two thirds of it.
constexpr float kEasingSpeed = 90;

} // namespace

double viewDelay(View view, double fullDelay, Vec3 viewer, std::optional<Vec3> delayedTarget)
{
    if (view == View::Predict || fullDelay <= 0) {
        return 0;
    }
    if (view == View::Interpolate || !delayedTarget) {
        return fullDelay;
    }
    const float seconds = float(fullDelay) * kTickSeconds;
    const float near = kRammingRange + kBriskSpeed * seconds;
    const float share =
        shareOf(distance(viewer, *delayedTarget), near, near + kEasingSpeed * seconds);
    return fullDelay * smoothStep(share);
}

std::optional<float> bulletMeetsHull(const Projectile& bullet, Vec3 hull, float bulletRadius,
                                     const Arena& arena)
{
    const Vec3 from = bullet.position.vector();
    const Vec3 move = bullet.nextMove();
    const std::optional<float> share = sweepToSphere(from, move, hull, kHullRadius + bulletRadius);
    if (share && arena.solid.isClear(nearestOnSegment(hull, from, from + move), hull)) {
        return share;
    }
    return std::nullopt;
}

void findDirectHits(const World& world, const Arena& arena, const Tuning& tuning,
                    std::vector<Command>& hits)
{
    for (const Projectile& bullet : world.projectiles) {
        Seat first = NoSeat;
        float nearest = 2;
        for (Seat seat{}; bullet.weapon == Weapon::Blaster && seat < world.endSeat(); ++seat) {
            const Kart& kart = world.karts[seat];
            const std::optional<float> share =
                kart.onTrack() && world.areFoes(bullet.owner, seat)
                    ? bulletMeetsHull(bullet, kart.position(), tuning["blaster.radius"], arena)
                    : std::nullopt;
            if (share && *share < nearest) {
                nearest = *share;
                first = seat;
            }
        }
        if (first != NoSeat) {
            hits.push_back({Command::Kind::BulletHit, bullet.owner, first, bullet.serial,
                            world.karts[first].motion.position});
        }
    }
}

} // namespace kb
