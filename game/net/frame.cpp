#include "net/frame.h"

namespace kb {
namespace {

constexpr double kLongestOverrun = 3; // ticks that a pose is carried past the last world
constexpr int32_t kLongestCurve = 12; // ticks; over a longer gap the velocities say little

// Follows the velocities at both ends, so that a corner between snapshots stays round.
Vec3 curve(const Pose& from, const Pose& to, float share, float seconds)
{
    const Vec3 chord = to.position - from.position;
    const Vec3 bend =
        (from.velocity * seconds - chord) * (1 - share) - (to.velocity * seconds - chord) * share;
    return from.position + chord * share + bend * (share * (1 - share));
}

} // namespace

DrawnKart Bracket::kart(Seat seat) const
{
    const Kart& first = before.karts[seat];
    const Kart& second = after.karts[seat];
    const int32_t span = after.tick - before.tick;
    const double elapsed = moment - Moment{before.tick};
    Pose pose = Pose::of(first.motion);
    if (span == 0 || first.life != second.life || first.onTrack() != second.onTrack()) {
        pose.position += pose.velocity * (float(std::min(elapsed, kLongestOverrun)) * kTickSeconds);
        const bool blownUp =
            first.state == KartState::Burning && elapsed >= first.stateTicks && !second.onTrack();
        return {pose, blownUp ? second : first};
    }
    const Pose to = Pose::of(second.motion);
    const auto share = float(elapsed / span);
    const bool curved = span > 1 && span <= kLongestCurve;
    return {{curved ? curve(pose, to, share, float(span) * kTickSeconds)
                    : mix(pose.position, to.position, share),
             mix(pose.velocity, to.velocity, share),
             wrapped(pose.heading + wrapped(to.heading - pose.heading) * share),
             mix(pose.steering, to.steering, share)},
            first};
}

void Bracket::addShots(Seat owner, Shots which, std::vector<DrawnShot>& shots) const
{
    const auto add = [&](const Projectile& projectile, double ticksOn) {
        const Vec3 stride = projectile.stride.vector();
        const auto age = float(projectile.age + ticksOn);
        if (projectile.owner == owner &&
            (projectile.weapon == Weapon::Blaster) == (which == Shots::Bullets) && age >= 0 &&
            ticksOn * Projectile::kReachPerTick < projectile.reach) {
            shots.push_back({owner, projectile.serial, projectile.weapon,
                             projectile.position.vector() + stride * float(ticksOn),
                             normalized(stride), length(stride) * age, age, projectile.target});
        }
    };
    const int64_t span = after.tick - before.tick;
    for (const Projectile& projectile : after.projectiles) {
        add(projectile, std::min(moment - Moment{after.tick}, kLongestOverrun));
    }
    for (const Projectile& projectile : before.projectiles) {
        if (projectile.reach <= span * Projectile::kReachPerTick) {
            add(projectile, moment - Moment{before.tick}); // it ends between the two
        }
    }
}

} // namespace kb
