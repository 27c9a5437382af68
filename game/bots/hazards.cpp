#include "bots/hazards.h"

namespace kb {
namespace {

constexpr float kWarningSeconds = 1.2F;
constexpr float kRocketBerth = 3; // metres
constexpr float kBerth = 1;       // beyond what would touch
constexpr float kSafeBump = 7;    // m/s into a wall
constexpr float kCrawl = 4;

// Seconds until a shot is nearest, and from it to the kart then.
std::pair<float, Vec3> closestApproach(const Projectile& shot, const Body& body)
{
    const Vec3 apart = body.position - shot.position.vector();
    const Vec3 closing = shot.stride.vector() * float(kTickRate) - body.velocity;
    const float seconds = dot(apart, closing) / std::max(dot(closing, closing), 1.0F);
    return {seconds, apart - closing * seconds};
}

} // namespace

const Projectile* incomingShot(const Situation& now)
{
    const Projectile* soonest = nullptr;
    float least = kWarningSeconds;
    for (const Projectile& shot : now.world.projectiles) {
        if ((shot.weapon != Weapon::Rocket && shot.weapon != Weapon::Missile) ||
            !now.attention.alert || shot.age < now.traits.reactionTicks ||
            !now.world.areFoes(now.seat, shot.owner)) {
            continue;
        }
        const auto [seconds, miss] = closestApproach(shot, now.body);
        if (seconds > 0 && seconds < least &&
            (shot.target == now.seat || length(miss) < kRocketBerth)) {
            least = seconds;
            soonest = &shot;
        }
    }
    return soonest;
}

// A missile cannot follow a kart that crosses its path at speed. A rocket was aimed at where the
// kart is going, so any other way will do.
void dodge(const Projectile& shot, const Situation& now, Course& course)
{
    const Vec3 across = normalized(cross(shot.stride.vector(), kUp), now.body.right());
    const Vec3 lean =
        shot.target == now.seat ? now.body.forward : closestApproach(shot, now.body).second;
    const Vec3 side = dot(across, lean) >= 0 ? across : -across;
    const float needed = 4 + now.speed * 0.4F;
    for (const Vec3 way : {side, -side}) {
        if (now.room(way, needed) >= needed) {
            course = {way, now.traits.topSpeed};
            return;
        }
    }
}

void swerveRoundObstacles(const Situation& now, Seat prey, Course& course)
{
    const Vec3 right = cross(course.direction, kUp);
    float nearest = 5 + now.speed * 0.7F;
    std::optional<std::array<Vec3, 2>> detours;
    const auto consider = [&](Vec3 place, float radius) {
        const Vec3 way = place - now.body.position;
        const float ahead = dot(way, course.direction);
        const float aside = dot(way, right);
        if (ahead > 0 && ahead < nearest && std::abs(aside) < radius && std::abs(way.y) < 2.5F) {
            nearest = ahead;
            const Vec3 pass = right * (aside > 0 ? -radius : radius);
            detours = {level(way + pass), level(way - pass)};
        }
    };
    for (const Projectile& mine : now.world.projectiles) {
        if (mine.weapon == Weapon::Mine && now.attention.alert && now.own().protectionTicks == 0 &&
            now.world.areFoes(now.seat, mine.owner)) {
            consider(mine.position.vector(), kHullRadius + now.tuning["mine.radius"] + kBerth);
        }
    }
    const float range = 3 + now.speed * 0.3F;
    for (const Seat seat : now.kartsNear(range)) {
        const Kart& kart = now.world.karts[seat];
        if (seat != now.seat && seat != prey &&
            distance(kart.position(), now.body.position) < range) {
            consider(kart.position(), 2 * kHullRadius + kBerth / 2);
        }
    }
    if (!detours) {
        return;
    }
    for (const Vec3 way : *detours) {
        if (now.room(normalized(way), length(way)) >= length(way)) {
            course = {normalized(way), course.speed};
            return;
        }
    }
}

void keepOffEdges(const Situation& now, Course& course)
{
    const Vec3 travel = normalized(level(now.body.velocity), now.body.forward);
    const float reaction = now.speed * float(now.traits.thoughtTicks + 4) * kTickSeconds;
    const std::optional<Edge> edge =
        now.edgeAlong(travel, 2 + reaction + now.speed * now.speed / (2 * now.braking));
    if (!edge) {
        return;
    }
    // Only the speed toward the edge has to go, so a glancing approach can stay fast.
    const float squareness = std::max(-dot(travel, edge->inward), 0.05F);
    const float gap = std::max(edge->distance - reaction, 0.0F) * squareness;
    const bool deadly = isBrink(*edge, now.arena) || now.navigator.isRimOfTrap(*edge, now.arena);
    const float closing = std::sqrt(2 * now.braking * gap + (deadly ? 0 : kSafeBump * kSafeBump));
    course.speed = std::min(course.speed, std::max(closing / squareness, kCrawl));
    if (const float outward = -dot(course.direction, edge->inward);
        deadly && outward > 0 && gap < 0.5F && now.room(course.direction, 3) < 3) {
        course.direction = normalized(course.direction + edge->inward * (outward + 0.2F));
    }
}

} // namespace kb
