#include "bots/gunner.h"

#include "sim/projectiles.h"

namespace kb {
namespace {

constexpr float kRocketRange = 26;    // metres; from further off it is too easily dodged
constexpr float kBlasterSlack = 2.4F; // metres off target at which it still fires
constexpr float kRocketSlack = 1;
constexpr int kStaleTicks = 6 * kTickRate;

// From the kart to where it believes that a shot would meet the target.
Vec3 wayToLead(const Situation& now, const Kart& target, float shotSpeed)
{
    const Vec3 way = target.position() - now.body.position;
    const Vec3 motion = level(target.motion.velocity.vector()) * now.traits.lead;
    const float roughFlight = length(way) / shotSpeed;
    const float error = now.attention.aimError * std::min(length(way) / 12, 1.0F);
    return way + motion * (length(way + motion * roughFlight) / shotSpeed) +
           now.body.right() * error;
}

bool hasShot(const Situation& now, float shotSpeed, float range, float slack)
{
    const Vec3 barrel = now.ground.along(now.body.forward);
    // A kart that is far out of range may be coming to meet the shot, but no faster than it flies.
    for (const Seat seat : now.kartsNear(2 * range + slack)) {
        if (now.isFairGame(seat)) {
            const Kart& target = now.world.karts[seat];
            const Vec3 way = wayToLead(now, target, shotSpeed);
            const float ahead = dot(way, barrel);
            if (ahead > 0 && ahead < range && length(way - barrel * ahead) < slack + ahead / 40 &&
                now.arena.solid.isClear(now.body.position, target.position())) {
                return true;
            }
        }
    }
    return false;
}

// In sight, and no further off the nose or the tail than the cosine allows.
bool hasFoeWithin(const Situation& now, float range, Vec3 direction = {}, float cosine = -1)
{
    for (const Seat seat : now.kartsNear(range)) {
        const Vec3 place = now.world.karts[seat].position();
        const Vec3 way = place - now.body.position;
        if (now.isFairGame(seat) && length(way) < range &&
            dot(normalized(way), direction) >= cosine &&
            now.arena.solid.isClear(now.body.position, place)) {
            return true;
        }
    }
    return false;
}

bool hasMissileLock(const Situation& now)
{
    if (!hasFoeWithin(now, 45, now.body.forward, 0.93F)) {
        return false;
    }
    const Seat target = missileTargetOf(now.world, now.seat, now.arena, now.tuning);
    return target != NoSeat && now.isFairGame(target);
}

bool hasRoomToBoost(const Situation& now, const Course& course)
{
    constexpr float kRun = 35;
    return course.speed > now.speed && dot(course.direction, now.body.forward) > 0.97F &&
           now.room(now.body.forward, kRun) >= kRun;
}

} // namespace

void takeAim(const Situation& now, Seat prey, bool straightRun, Course& course)
{
    Seat chosen = NoSeat;
    Vec3 aim;
    float least = now.traits.swerve;
    const float farthest = now.tuning["blaster.range"] * 0.8F;
    for (const Seat seat : now.kartsNear(farthest)) {
        const Kart& kart = now.world.karts[seat];
        const float range = distance(kart.position(), now.body.position);
        if (!now.isFairGame(seat) || range > farthest) {
            continue;
        }
        const bool withRocket = now.own().item == Item::Rockets && range < kRocketRange &&
                                now.own().itemTicks < kTickRate / 4;
        const Vec3 way = wayToLead(
            now, kart, withRocket ? now.tuning["rocket.speed"] : now.tuning["blaster.speed"]);
        const float off =
            seat == prey && straightRun ? -1 : std::abs(angleBetween(course.direction, way));
        if (off < least && std::abs(way.y) < 1 + range / 8) {
            least = off;
            chosen = seat;
            aim = level(way);
        }
    }
    const float needed = std::min(length(aim) - 2, 5 + now.speed * 0.6F);
    if (chosen == NoSeat || (needed > 0 && now.room(normalized(aim), needed) < needed) ||
        (least >= 0 &&
         !now.arena.solid.isClear(now.body.position, now.world.karts[chosen].position()))) {
        return;
    }
    const Vec3 motion = now.world.karts[chosen].motion.velocity.vector();
    course.direction = normalized(aim, now.body.forward);
    course.turnRate = now.traits.lead *
                      dot(motion - now.body.velocity, cross(kUp, course.direction)) /
                      std::max(length(aim), 4.0F);
}

bool hasBlasterShot(const Situation& now)
{
    return now.attention.readyToShoot &&
           hasShot(now, now.tuning["blaster.speed"], now.tuning["blaster.range"], kBlasterSlack);
}

bool isTimeForItem(const Situation& now, const Course& course, bool underFire, int heldTicks)
{
    const bool stale = heldTicks > kStaleTicks;
    const Kart& own = now.own();
    if (heldTicks < now.traits.reactionTicks || !now.attention.readyToShoot) {
        return false;
    }
    switch (own.item) {
    case Item::Rockets:
        return hasShot(now, now.tuning["rocket.speed"], kRocketRange * (stale ? 2 : 1),
                       kRocketSlack);
    case Item::Missile:
        return hasMissileLock(now);
    case Item::Mines:
        return hasFoeWithin(now, 25, -now.body.forward, 0.8F) ||
               (heldTicks > kStaleTicks / 2 && now.ground.touching() == 4);
    case Item::Shockwave:
        return underFire || hasFoeWithin(now, now.tuning["shockwave.radius"] * 0.65F);
    case Item::Shield:
        return own.protectionTicks == 0 &&
               (underFire || own.hurtTicks > 0 || hasFoeWithin(now, stale ? 40 : 12));
    case Item::Boost:
        return hasRoomToBoost(now, course);
    case Item::None:
    case Item::Repair:
    case Item::Mystery:
        break;
    }
    return false;
}

} // namespace kb
