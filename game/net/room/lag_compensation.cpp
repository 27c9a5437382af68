#include "net/room/lag_compensation.h"

#include "net/view.h"
#include "sim/step.h"

namespace kb {
namespace {

// No bullet hits a kart further than this from its move. A guess is worth repeating for one that
// is nearer, with those that it could bump.
constexpr float kDoubtfulRange = 2.5F;
constexpr float kBumpingRange = 6;

constexpr float kCourseDoubt = 1.5F; // metres by which a kart may leave its forecast course

bool isBullet(const Projectile& projectile)
{
    return projectile.weapon == Weapon::Blaster;
}

bool passesWithin(const Projectile& bullet, Vec3 place, float range)
{
    const Vec3 from = bullet.position.vector();
    return distance(place, nearestOnSegment(place, from, from + bullet.nextMove())) < range;
}

// Metres that any kart has gone from one world to the next, respawns aside.
float longestMove(const World& from, const World& to)
{
    float squared = 0;
    for (Seat seat{}; seat < to.endSeat(); ++seat) {
        if (from.karts[seat].life == to.karts[seat].life) {
            const Vec3 move = to.karts[seat].position() - from.karts[seat].position();
            squared = std::max(squared, dot(move, move));
        }
    }
    return std::sqrt(squared);
}

} // namespace

void LagCompensation::remember(const World& world)
{
    if (const World* last = m_past.find(m_now)) {
        m_odometer += longestMove(*last, world);
    }
    m_now = world.tick;
    m_odometerAt.claim(m_now) = m_odometer;
    World& kept = m_past.claim(m_now);
    kept.tick = world.tick;
    kept.round = world.round;
    kept.karts = world.karts;
    kept.pads = world.pads;
    kept.projectiles.clear();
    kept.projectiles.reserve(3 * world.karts.size());
    m_targets.reserve(world.karts.size());
    m_grazes.reserve(2 * world.karts.size());
    m_guessEvents.reserve(2 * world.karts.size());
    m_bullets.clear();
    m_bullets.reserve(world.projectiles.capacity());
    std::ranges::partition_copy(world.projectiles, std::back_inserter(m_bullets),
                                std::back_inserter(kept.projectiles), isBullet);
}

// None if the kart was off the track then, or has respawned since.
std::optional<LagCompensation::Target> LagCompensation::rewind(Seat target, double ticksAgo) const
{
    const Moment moment = Moment{m_now} - ticksAgo;
    const World* before = m_past.find(moment.tick);
    if (!before) {
        return std::nullopt;
    }
    const Kart& kart = before->karts[target];
    if (!kart.onTrack() || kart.life != present().karts[target].life) {
        return std::nullopt;
    }
    const World* after = m_past.find(moment.tick + 1);
    const Vec3 next = after ? after->karts[target].position() : kart.position();
    return Target{target, mix(kart.position(), next, float(moment.fraction)),
                  kart.motion.velocity.vector(), ticksAgo};
}

std::optional<LagCompensation::Target> LagCompensation::seenBy(Seat viewer, const ViewClaim& claim,
                                                               Seat target) const
{
    if (!present().areFoes(viewer, target)) {
        return std::nullopt;
    }
    const std::optional<Target> delayed = rewind(target, claim.delay());
    const std::optional<Vec3> place = delayed ? std::optional(delayed->position) : std::nullopt;
    const double delay =
        viewDelay(claim.view, claim.delay(), present().karts[viewer].position(), place);
    return delay == claim.delay() ? delayed : rewind(target, delay);
}

// No kart was seen further from where it is now than the odometer has run since.
void LagCompensation::findTargets(const Projectile& bullet, const ViewClaim& claim, float range)
{
    const double* then = m_odometerAt.find(m_now - (int32_t(claim.delay()) + 1));
    const float reach = range + float(m_odometer - (then ? *then : 0)) + length(bullet.nextMove());
    const Vec3 from = bullet.position.vector();
    m_targets.clear();
    for (const Seat seat : m_karts.near(from, reach)) {
        if (const Vec3 away = present().karts[seat].position() - from;
            dot(away, away) > reach * reach) {
            continue;
        }
        if (const std::optional<Target> target = seenBy(bullet.owner, claim, seat)) {
            m_targets.push_back(*target);
        }
    }
}

// A kart drawn later than the shooter's newest snapshot was a guess, off by more than the extra
// radius if its driver turned. So the same guess is made again here, from the same snapshot.
void LagCompensation::repeatGuess(const Projectile& bullet, const ViewClaim& claim)
{
    const auto isWithin = [&](const Target& target, float range) {
        return target.ticksAgo < claim.baseAge && passesWithin(bullet, target.position, range);
    };
    const World* base = m_past.find(m_now - claim.baseAge);
    if (!base || std::ranges::none_of(m_targets, [&](const Target& target) {
            return isWithin(target, kDoubtfulRange);
        })) {
        return;
    }
    findTargets(bullet, claim, kBumpingRange);
    SeatSet guessed;
    for (const Target& target : m_targets) {
        const Kart& kart = base->karts[target.seat];
        if (isWithin(target, kBumpingRange) && kart.onTrack() &&
            kart.life == present().karts[target.seat].life) {
            guessed.add(target.seat);
        }
    }
    if (!guessed.empty()) {
        follow(guessFor(bullet.owner, *base, guessed));
    }
}

// A bullet passes a kart over several ticks, so the last tick's guess can often be carried on.
LagCompensation::Guess& LagCompensation::guessFor(Seat viewer, const World& base, SeatSet guessed)
{
    Guess& guess = m_guesses[viewer % m_guesses.size()];
    const bool hasGoneTooFar = std::ranges::any_of(m_targets, [&](const Target& target) {
        return guessed.has(target.seat) && tickOf(target) < guess.world.tick;
    });
    if (guess.viewer == viewer && guess.base == base.tick && guess.karts == guessed &&
        !hasGoneTooFar) {
        return guess;
    }
    guess.viewer = viewer;
    guess.base = base.tick;
    guess.karts = guessed;
    guess.world.projectiles.reserve(2 * base.projectiles.capacity());
    guess.world = base;
    for (Seat seat{}; seat < base.endSeat(); ++seat) {
        Kart& kart = guess.world.karts[seat];
        kart.input.fire = false;
        kart.state = guessed.has(seat) || seat == viewer ? kart.state : KartState::Empty;
    }
    return guess;
}

// Steps a guess on, and moves each of its targets to where it has them at their tick.
void LagCompensation::follow(Guess& guess)
{
    World& world = guess.world;
    m_guessInputs.resize(world.karts.size());
    while (true) {
        bool isWantedLater = false;
        for (Target& target : m_targets) {
            if (!guess.karts.has(target.seat)) {
                continue;
            }
            const Kart& kart = world.karts[target.seat];
            isWantedLater = isWantedLater || tickOf(target) > world.tick;
            if (tickOf(target) == world.tick && kart.life == present().karts[target.seat].life) {
                target.velocity = kart.motion.velocity.vector();
                target.position =
                    kart.position() -
                    target.velocity * (float(std::fmod(target.ticksAgo, 1)) * kTickSeconds);
            }
        }
        if (!isWantedLater) {
            return;
        }
        std::ranges::transform(world.karts, m_guessInputs.begin(), &Kart::input);
        m_guessInputs[guess.viewer] = m_past[world.tick + 1].karts[guess.viewer].input;
        m_guessEvents.clear();
        step(world, m_guessInputs, {}, m_arena, m_tunings.at(world.tick + 1), m_guessEvents);
    }
}

const LagCompensation::Target* LagCompensation::firstMet(const Projectile& bullet,
                                                         float radius) const
{
    const Target* first = nullptr;
    float nearest = 2;
    for (const Target& target : m_targets) {
        const float share = bulletMeetsHull(bullet, target.position, radius, m_arena).value_or(2);
        if (share < nearest) {
            nearest = share;
            first = &target;
        }
    }
    return first;
}

bool LagCompensation::isOnCourseForAnother(const Projectile& bullet, const ViewClaim& claim,
                                           Seat grazed, float radius) const
{
    const float ticksLeft = float(bullet.reach) / Projectile::kReachPerTick;
    for (Seat seat{}; seat < present().endSeat(); ++seat) {
        const auto near = std::ranges::find(m_targets, seat, &Target::seat);
        const std::optional<Target> target =
            near != m_targets.end() ? *near : seenBy(bullet.owner, claim, seat);
        if (target && seat != grazed &&
            sweepToSphere(bullet.position.vector(),
                          (bullet.stride.vector() - target->velocity * kTickSeconds) * ticksLeft,
                          target->position, kHullRadius + radius)) {
            return true;
        }
    }
    return false;
}

// The extra radius forgives a near miss, but must not take a bullet from the kart behind that its
// shooter saw it hit. So a graze counts only once no other kart is left in the bullet's way.
std::optional<Command> LagCompensation::judge(const Projectile& bullet, const ViewClaim& claim,
                                              const Tuning& tuning)
{
    const auto hitWithin = [&](float radius) -> std::optional<Command> {
        const Target* target = firstMet(bullet, radius);
        if (!target) {
            return std::nullopt;
        }
        return Command{Command::Kind::BulletHit, bullet.owner, target->seat, bullet.serial,
                       Fixed3::from(target->position)};
    };
    const float radius = tuning["blaster.radius"];
    if (const std::optional<Command> hit = hitWithin(radius)) {
        return hit;
    }
    auto graze = std::ranges::find_if(
        m_grazes, [&](const Graze& each) { return bullet.is(each.hit.seat, each.hit.serial); });
    if (graze == m_grazes.end()) {
        const std::optional<Command> hit = hitWithin(radius + tuning["blaster.lag_radius"]);
        if (!hit) {
            return std::nullopt;
        }
        graze = m_grazes.insert(graze, {*hit, present().karts[hit->target].life});
    }
    const bool lastChance = bullet.reach <= Projectile::kReachPerTick;
    return lastChance ||
                   !isOnCourseForAnother(bullet, claim, graze->hit.target, radius + kCourseDoubt)
               ? std::optional(graze->hit)
               : std::nullopt;
}

void LagCompensation::findHits(std::span<const ViewClaim> claims, std::vector<Command>& hits)
{
    std::erase_if(m_grazes, [&](const Graze& graze) {
        return present().karts[graze.hit.target].life != graze.life ||
               std::ranges::none_of(m_bullets, [&](const Projectile& each) {
                   return each.is(graze.hit.seat, graze.hit.serial);
               });
    });
    if (m_bullets.empty()) {
        return;
    }
    m_karts = {};
    for (Seat seat{}; seat < present().endSeat(); ++seat) {
        if (const Kart& kart = present().karts[seat]; kart.state != KartState::Empty) {
            m_karts.add(seat, kart.motion.position);
        }
    }
    const Tuning& tuning = m_tunings.at(m_now);
    for (const Projectile& bullet : m_bullets) {
        const ViewClaim& claim = claims[bullet.owner];
        findTargets(bullet, claim, kDoubtfulRange);
        repeatGuess(bullet, claim);
        if (const std::optional<Command> hit = judge(bullet, claim, tuning)) {
            hits.push_back(*hit);
        }
    }
}

} // namespace kb
