#include "sim/spawning.h"

#include "arena/spawn_clearance.h"
#include "sim/contacts.h"
#include "sim/harm.h"
#include "sim/random.h"
#include "sim/reset.h"
#include "sim/rules.h"

#include <bitset>

namespace kb {
namespace {

// The point is chosen this long before it is used, so that clients learn it and need not guess.
constexpr int32_t kAnnounceTicks = 30;
constexpr float kRoomNeeded = 3;  // metres from any other kart
constexpr float kFarEnough = 60;  // beyond this, no point is better than another
constexpr float kVariety = 0.15F; // share of the distance that is left to chance
constexpr int kOverflowRings = 8; // of places around a point, for when there are too few points
constexpr float kFallLimit = 5;   // metres outside the solid part of the arena
constexpr float kFlightLimit = 1000;
constexpr float kMineClearance = 2; // metres beyond the distance at which a mine triggers
static_assert(kSpawnClearanceRadius == kHullRadius && kSpawnClearanceHeight == kRideHeight);

Vec3 restingPlace(const Place& point)
{
    return point.ground + kUp * kRideHeight;
}

bool hasPoint(const StepContext& context, const Kart& kart)
{
    return kart.spawnPoint >= 0 && size_t(kart.spawnPoint) < context.arena.spawnPoints.size();
}

// Where a kart is, or has been announced.
std::optional<Vec3> placeOf(const StepContext& context, const Kart& kart)
{
    if (kart.onTrack()) {
        return kart.position();
    }
    return hasPoint(context, kart)
               ? std::optional(restingPlace(context.arena.spawnPoints[kart.spawnPoint]))
               : std::nullopt;
}

bool isOnOwnHalf(const StepContext& context, Seat seat, Vec3 place)
{
    const Team team = context.world.karts[seat].team;
    return team != NoTeam && distance(place, context.arena.bases[team]) <
                                 distance(place, context.arena.bases[rivalOf(team)]);
}

bool isNearMine(Vec3 position, const Projectile& projectile, const Tuning& tuning)
{
    return projectile.weapon == Weapon::Mine &&
           distance(position, projectile.position.vector()) <
               kHullRadius + tuning["mine.radius"] + kMineClearance;
}

std::bitset<kMaxSpawnPoints> findMinedPoints(const StepContext& context)
{
    std::bitset<kMaxSpawnPoints> isMined;
    const std::vector<Place>& points = context.arena.spawnPoints;
    for (const Projectile& projectile : context.world.projectiles) {
        for (size_t index = 0; projectile.weapon == Weapon::Mine && index < points.size();
             ++index) {
            if (isNearMine(restingPlace(points[index]), projectile, context.tuning)) {
                isMined.set(index);
            }
        }
    }
    return isMined;
}

int32_t pointAwayFromThePack(const StepContext& context, Seat seat)
{
    BroadPhase others;
    for (Seat other{}; other < context.world.endSeat(); ++other) {
        if (const auto place = placeOf(context, context.world.karts[other]);
            place && other != seat) {
            others.add(other, Fixed3::from(*place));
        }
    }
    const std::bitset isMined = findMinedPoints(context);
    Random random{uint32_t(context.world.round.random)};
    int32_t best = 0;
    float bestScore = -1;
    for (size_t index = 0; index < context.arena.spawnPoints.size(); ++index) {
        const Vec3 place = restingPlace(context.arena.spawnPoints[index]);
        float room = isMined[index] ? 0 : kFarEnough;
        for (const Seat other : others.near(place, kFarEnough)) {
            room = std::min(room, distance(place, *placeOf(context, context.world.karts[other])));
        }
        const bool homeGround = room >= 2 * kRoomNeeded && isOnOwnHalf(context, seat, place);
        const float score = room * random.between(1 - kVariety, 1) + (homeGround ? kFarEnough : 0);
        if (score > bestScore) {
            bestScore = score;
            best = int32_t(index);
        }
    }
    context.world.round.random = int32_t(random.state);
    return best;
}

bool isFree(const StepContext& context, Seat seat, const Place& point)
{
    const Vec3 place = restingPlace(point);
    for (const Seat other : context.karts.near(place, kRoomNeeded)) {
        const Kart& kart = context.world.karts[other];
        if (other != seat && kart.onTrack() && distance(place, kart.position()) < kRoomNeeded) {
            return false;
        }
    }
    return std::ranges::none_of(context.world.projectiles, [&](const Projectile& each) {
        return isNearMine(place, each, context.tuning);
    });
}

bool isShortOfPoints(const StepContext& context, Seat seat)
{
    const auto karts = std::ranges::count_if(context.world.karts, [](const Kart& kart) {
        return kart.onTrack() || kart.state == KartState::Waiting;
    });
    return karts > std::ssize(context.arena.spawnPoints) ||
           std::ranges::none_of(context.arena.spawnPoints,
                                [&](const Place& point) { return isFree(context, seat, point); });
}

// Level, plain ground in sight of a spawn point, on which a kart stands with all its wheels.
bool isFitToStandOn(const Place& place, const Place& point, const Arena& arena)
{
    Body body;
    body.position = restingPlace(place);
    body.forward = forwardOf(place.heading);
    const Ground ground = castWheelRays(body, arena);
    return ground.wheelsOn(Surface::Firm) == 4 && ground.normal.y > 0.99F &&
           hullFits(body.position, arena) &&
           arena.solid.isClear(restingPlace(point), body.position);
}

// The point itself if it is free. When there are too few to go round, the nearest free place beside
// it will do.
std::optional<Place> freePlaceAt(const StepContext& context, Seat seat, const Place& point)
{
    if (isFree(context, seat, point)) {
        return point;
    }
    const int rings = isShortOfPoints(context, seat) ? kOverflowRings : 0;
    for (int ring = 1; ring <= rings; ++ring) {
        for (int index = 0; index < 6 * ring; ++index) {
            const float bearing =
                point.heading + kPi / 2 + 2 * kPi * float(index) / float(6 * ring);
            const Place place{point.ground +
                                  forwardOf(bearing) * (float(ring) * (kRoomNeeded + 0.5F)),
                              point.heading};
            if (isFree(context, seat, place) && isFitToStandOn(place, point, context.arena)) {
                return place;
            }
        }
    }
    return std::nullopt;
}

void putAt(const StepContext& context, Seat seat, const Place& point)
{
    Kart& kart = context.world.karts[seat];
    kart.motion = {.position = Fixed3::from(restingPlace(point))};
    kart.motion.setHeading(point.heading);
    kart.life = (kart.life + 1) % kLifeWrap;
    kart.stuckTicks = kart.pushTicks = kart.boostTicks = kart.driftTicks = kart.blameTicks = 0;
    kart.driftWindowTicks = kart.resetRequestTicks = kart.resetWaitTicks = 0;
    context.karts.add(seat, kart.motion.position);
}

void waitAndSpawn(const StepContext& context, Seat seat)
{
    Kart& kart = context.world.karts[seat];
    if (!hasPoint(context, kart) && kart.stateTicks <= kAnnounceTicks) {
        kart.spawnPoint = pointAwayFromThePack(context, seat);
    }
    if (kart.stateTicks > 0) {
        return;
    }
    const std::optional<Place> place =
        freePlaceAt(context, seat, context.arena.spawnPoints[std::exchange(kart.spawnPoint, -1)]);
    if (!place) {
        kart.stateTicks = kAnnounceTicks;
        return;
    }
    putAt(context, seat, *place);
    kart.state = KartState::Driving;
    kart.health = rounded(context.tuning["rules.health"]);
    kart.protectionTicks = ticksIn(context.tuning["rules.protection_time"]);
}

bool isOutOfBounds(Vec3 position, const Arena& arena)
{
    const Box bounds = arena.solid.bounds().grown({kFallLimit, kFallLimit, kFallLimit});
    return position.x < bounds.low.x || position.x > bounds.high.x || position.z < bounds.low.z ||
           position.z > bounds.high.z || position.y < arena.fallHeight.value_or(bounds.low.y) ||
           position.y > kFlightLimit;
}

// The nearest free point, with the health that it had: a reset is no way to flee or heal. If there
// is no free position, the kart stays and tries again later.
void rescue(const StepContext& context, Seat seat)
{
    Kart& kart = context.world.karts[seat];
    const auto cost = [&](const Place& point) {
        return std::pair(!isFree(context, seat, point), distance(point.ground, kart.position()));
    };
    const Place& nearest = *std::ranges::min_element(context.arena.spawnPoints, {}, cost);
    if (const std::optional<Place> destination = freePlaceAt(context, seat, nearest)) {
        putAt(context, seat, *destination);
        context.report({.kind = Event::Kind::Rescue, .seat = seat, .serial = kart.life});
    } else {
        kart.stuckTicks = kart.resetWaitTicks = 0;
    }
}

void wreck(const StepContext& context, Kart& kart)
{
    sendToWait(kart, context.tuning["rules.respawn_time"]);
    if (!mayRespawn(context.world, kart)) {
        kart.state = KartState::Out;
    }
}

void fall(const StepContext& context, Seat seat)
{
    Kart& kart = context.world.karts[seat];
    context.report({.kind = Event::Kind::Fall, .seat = seat, .serial = kart.life});
    if (kart.state == KartState::Driving) {
        eliminate(context, seat, kart.blameTicks > 0 ? kart.blamed : NoSeat, Weapon::Fall);
    }
    wreck(context, kart);
}

} // namespace

void clearSeat(World& world, Seat seat)
{
    // The counters go on, so that nothing of the next driver's is taken for the last one's.
    Kart& kart = world.karts[seat];
    ScoreboardRow result = hasStoredResult(world.round) ? kart.result : ScoreboardRow{};
    result.isVacated = int32_t(result.rank > 0);
    kart = {.life = (kart.life + 1) % kLifeWrap, .shots = kart.shots, .result = result};
    std::erase_if(world.projectiles, [&](const Projectile& each) { return each.owner == seat; });
    for (Kart& other : world.karts) {
        other.blameTicks = other.blamed == seat ? 0 : other.blameTicks;
    }
}

void sendToWait(Kart& kart, float seconds)
{
    kart.state = KartState::Waiting;
    kart.stateTicks = ticksIn(seconds);
    kart.spawnPoint = -1;
    kart.motion = {.position = kart.motion.position, .heading = kart.motion.heading};
    kart.item = Item::None;
    kart.ammo = kart.waveTicks = 0;
}

void spawnKarts(const StepContext& context)
{
    for (Seat seat{}; seat < context.world.endSeat(); ++seat) {
        Kart& kart = context.world.karts[seat];
        if (kart.state == KartState::Burning && kart.stateTicks == 0) {
            wreck(context, kart);
        } else if (kart.state == KartState::Waiting) {
            waitAndSpawn(context, seat);
        }
    }
}

void rescueKarts(const StepContext& context)
{
    for (Seat seat{}; seat < context.world.endSeat(); ++seat) {
        const Kart& kart = context.world.karts[seat];
        const bool isResetDue = advanceReset(context, seat);
        if (!kart.onTrack()) {
            continue;
        }
        if (isOutOfBounds(kart.position(), context.arena)) {
            fall(context, seat);
        } else if (isResetDue || kart.stuckTicks >= ticksIn(context.tuning["rules.rescue_time"])) {
            rescue(context, seat);
        }
    }
}

} // namespace kb
