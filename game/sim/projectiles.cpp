#include "sim/projectiles.h"

#include "sim/body.h"
#include "sim/harm.h"

#include <utility>

namespace kb {
namespace {

constexpr float kWallClearance = 0.05F; // metres short of a wall at which a projectile stops
constexpr float kLockCone = 0.8F;       // cosine of the angle off the nose within which it locks on
constexpr float kMineSetBack = 1.9F;
constexpr float kMineHeight = 0.3F;
constexpr float kMineDrop = 8; // metres that one can fall

void add(const StepContext& context, Projectile projectile)
{
    if (context.world.projectiles.size() < kMaxProjectiles) {
        projectile.serial = takeSerial(context.world.karts[projectile.owner]);
        context.world.projectiles.push_back(projectile);
        context.report({.kind = Event::Kind::Shot,
                        .seat = projectile.owner,
                        .serial = projectile.serial,
                        .weapon = projectile.weapon});
    }
}

// Ends its flight at the first wall within so many ticks.
void stopAtWall(Projectile& projectile, float ticks, const Arena& arena)
{
    const Vec3 stride = projectile.stride.vector();
    if (const auto wall = arena.solid.castRay(projectile.position.vector(), stride * ticks)) {
        const float clear = ticks * wall->share - kWallClearance / length(stride);
        projectile.reach =
            std::clamp(int32_t(clear * Projectile::kReachPerTick), 1, projectile.reach);
        projectile.target = NoSeat;
    }
}

// It gives up for good on a kart that it has overshot or cannot see, which is how one is dodged.
void steerMissile(const StepContext& context, Projectile& missile)
{
    const Vec3 from = missile.position.vector();
    const Vec3 nose = normalized(missile.stride.vector());
    if (missile.target != NoSeat) {
        const Kart& kart = context.world.karts[missile.target];
        const Vec3 toward = normalized(kart.position() - from);
        if (kart.onTrack() && dot(toward, nose) > 0 &&
            context.arena.solid.isClear(from, kart.position())) {
            const float most = context.tuning["missile.turn_rate"] * kDegree * kTickSeconds;
            const Vec3 aside = toward - nose * dot(toward, nose);
            const Vec3 bent = nose + normalized(aside, {}) * std::min(length(aside), most);
            missile.stride =
                Fixed3::from(normalized(bent) * (context.tuning["missile.speed"] * kTickSeconds));
        } else {
            missile.target = NoSeat;
        }
    }
    stopAtWall(missile, 1.2F, context.arena);
}

// The share of its next move after which it meets a foe.
std::optional<float> firstContact(const StepContext& context, const Projectile& projectile,
                                  float radius)
{
    std::optional<float> first;
    const Vec3 from = projectile.position.vector();
    const Vec3 move = projectile.nextMove();
    for (const Seat seat : context.karts.near(from, length(move) + radius)) {
        const Kart& kart = context.world.karts[seat];
        if (context.world.areFoes(projectile.owner, seat)) {
            const auto share = sweepToSphere(from, move, kart.position(), radius);
            const bool inReach = share && (projectile.weapon != Weapon::Mine ||
                                           context.arena.solid.isClear(from, kart.position()));
            first = inReach && *share < first.value_or(2) ? share : first;
        }
    }
    return first;
}

bool burstIfDue(const StepContext& context, const Projectile& projectile)
{
    const Tuning& tuning = context.tuning;
    const bool isMine = projectile.weapon == Weapon::Mine;
    if (isMine && projectile.age < kMineArmingTicks) {
        return false;
    }
    const float core = kHullRadius + (isMine ? tuning["mine.radius"] : tuning["rocket.radius"]);
    const std::optional<float> contact = firstContact(context, projectile, core);
    if (!contact && (isMine || projectile.reach > Projectile::kReachPerTick)) {
        return false;
    }
    const float damage = isMine                                 ? tuning["mine.damage"]
                         : projectile.weapon == Weapon::Missile ? tuning["missile.damage"]
                                                                : tuning["rocket.damage"];
    explode(context, {projectile.owner, projectile.weapon, projectile.serial},
            {projectile.position.vector() + projectile.nextMove() * contact.value_or(1), core,
             core + tuning["rocket.splash"], damage, tuning["rocket.knockback"]});
    return true;
}

} // namespace

int32_t takeSerial(Kart& kart)
{
    return std::exchange(kart.shots, (kart.shots + 1) % kSerialWrap);
}

Seat missileTargetOf(const World& world, Seat seat, const Arena& arena, const Tuning& tuning)
{
    const Body body(world.karts[seat].motion);
    Seat target = NoSeat;
    float best = kLockCone;
    for (Seat other{}; other < world.endSeat(); ++other) {
        const Kart& kart = world.karts[other];
        const Vec3 way = kart.position() - body.position;
        const float ahead = dot(normalized(way), body.forward);
        if (kart.state == KartState::Driving && world.areFoes(seat, other) && ahead > best &&
            length(way) < tuning["missile.range"] / 2 &&
            arena.solid.isClear(body.position, kart.position())) {
            best = ahead;
            target = other;
        }
    }
    return target;
}

const Projectile* findMissileTargeting(const World& world, Seat slot)
{
    const auto found = std::ranges::find(world.projectiles, slot, &Projectile::target);
    return found == world.projectiles.end() ? nullptr : &*found;
}

// It starts at the hull's centre, so a kart with its nose on a wall cannot shoot through.
void launch(const StepContext& context, Seat seat, Weapon weapon, float speed, float range)
{
    const Motion& motion = context.world.karts[seat].motion;
    const Body body(motion);
    const Vec3 aim = castWheelRays(body, context.arena).along(body.forward);
    const float ticks = range / (speed * kTickSeconds);
    Projectile projectile{.owner = seat,
                          .weapon = weapon,
                          .position = motion.position,
                          .stride = Fixed3::from(aim * (speed * kTickSeconds)),
                          .reach = int32_t(ticks * Projectile::kReachPerTick)};
    if (weapon == Weapon::Missile) {
        projectile.target = missileTargetOf(context.world, seat, context.arena, context.tuning);
        steerMissile(context, projectile);
    } else {
        stopAtWall(projectile, ticks, context.arena);
    }
    add(context, projectile);
}

// Over a drop it is lost.
void layMine(const StepContext& context, Seat seat)
{
    const Body body(context.world.karts[seat].motion);
    const CollisionMesh& solid = context.arena.solid;
    const Vec3 behind = body.position - body.forward * kMineSetBack;
    const Vec3 from = solid.isClear(body.position, behind) ? behind : body.position;
    if (const std::optional<RayHit> ground = solid.castRay(from, kUp * -kMineDrop)) {
        const float drop = std::max(ground->share * kMineDrop - kMineHeight, 0.0F);
        add(context,
            {.owner = seat,
             .weapon = Weapon::Mine,
             .position = Fixed3::from(from - kUp * drop),
             .reach = ticksIn(context.tuning["mine.lifetime"]) * Projectile::kReachPerTick});
    }
}

void flyProjectiles(const StepContext& context)
{
    for (Projectile& projectile : context.world.projectiles) {
        if (projectile.weapon != Weapon::Blaster && burstIfDue(context, projectile)) {
            projectile.reach = 0;
        }
        projectile.fly(1);
        if (projectile.weapon == Weapon::Missile && projectile.reach > 0) {
            steerMissile(context, projectile);
        }
    }
    std::erase_if(context.world.projectiles,
                  [](const Projectile& each) { return each.reach <= 0; });
}

} // namespace kb
