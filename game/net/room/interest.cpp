#include "net/room/interest.h"

#include "net/partial_world.h"
#include "net/transport.h"
#include "wire/sketch.h"

namespace kb {
namespace {

constexpr int32_t kShortestHorizon = 9; // ticks
constexpr int32_t kLongestHorizon = 30;
constexpr float kSurgeSpeed = 8;  // m/s that two karts may gain on each other within a horizon
constexpr float kPileUpRange = 4; // metres, for a kart that strikes through another
constexpr float kLeavingFactor = 1.25F; // of the range, so that no kart flickers in and out

constexpr float kTracerRange = 12; // metres from a bullet's way
constexpr float kSightRange = 65;  // for rockets, mines, blasts and a kart's looks

// A sketch may be this far off before it is worth bytes: a fixed angle, so that no jump is seen,
// which in the blaster's range is well inside the radius that the server forgives.
constexpr float kLeastTolerance = 0.1F; // metres
constexpr float kTolerancePerMetre = 0.003F;
constexpr float kLookAhead = 0.05F; // seconds until the next chance

constexpr double kPoseBytes = 4.5;
constexpr int kLeastPoses = 2; // in a snapshot, whatever the exact karts have taken
constexpr double kMostSavedSeconds = 0.5;

float errorOf(const Motion& sketch, const Motion& truth)
{
    const Vec3 drift = (truth.velocity.vector() - sketch.velocity.vector()) * kLookAhead;
    return distance(sketch.position.vector(), truth.position.vector() + drift * 0.5F) +
           std::abs(wrapped(truth.headingAngle() - sketch.headingAngle())) * kHullRadius;
}

// A kart that is about to spawn is already where it will be.
Vec3 placeOf(const Kart& kart, const Arena& arena)
{
    const bool announced = kart.state == KartState::Waiting && kart.spawnPoint >= 0 &&
                           size_t(kart.spawnPoint) < arena.spawnPoints.size();
    return announced ? arena.spawnPoints[kart.spawnPoint].ground : kart.position();
}

} // namespace

double byteBudget(int karts)
{
    return 2400 + 105.0 * karts;
}

void Interest::look(const World& truth, const World* baseline, const Viewer& viewer, World& view)
{
    view.tick = truth.tick;
    view.round = truth.round;
    view.pads = truth.pads;
    view.karts.resize(truth.karts.size());
    chooseExact(truth, viewer);
    sketchTheRest(truth, baseline, view);
    view.projectiles.clear();
    std::ranges::copy_if(truth.projectiles, std::back_inserter(view.projectiles),
                         [&](const Projectile& each) { return wants(each, baseline); });
}

void Interest::chooseExact(const World& truth, const Viewer& viewer)
{
    const KartState ownState = truth.karts[viewer.own].state;
    const bool follows = (ownState == KartState::Empty || ownState == KartState::Out) &&
                         viewer.followed != NoSeat && viewer.followed < truth.endSeat();
    const Kart& centre = truth.karts[follows ? viewer.followed : viewer.own];
    m_own = viewer.own;
    m_place = placeOf(centre, viewer.arena);

    const float seconds =
        float(std::clamp(viewer.horizon, kShortestHorizon, kLongestHorizon)) * kTickSeconds;
    const SeatSet before = std::exchange(m_exact, {});
    m_exact.add(viewer.own);
    for (Seat seat{}; seat < truth.endSeat(); ++seat) {
        const Kart& kart = truth.karts[seat];
        const float closing = length(centre.motion.velocity.vector()) +
                              length(kart.motion.velocity.vector()) + kSurgeSpeed;
        const float reach =
            kart.waveTicks > 0 ? viewer.tuning["shockwave.radius"] : 2 * kHullRadius + kPileUpRange;
        const float range = (reach + closing * seconds) * (before.has(seat) ? kLeavingFactor : 1);
        if ((kart.onTrack() || kart.spawnPoint >= 0) &&
            distance(placeOf(kart, viewer.arena), m_place) < range) {
            m_exact.add(seat);
        }
    }
    // The client's own `step` needs these to carry a flag, and to steer its missile.
    for (const Side& side : truth.round.sides) {
        m_exact.add(side.flagCarrier == NoSeat ? viewer.own : side.flagCarrier);
    }
    for (const Projectile& projectile : truth.projectiles) {
        if (projectile.owner == viewer.own && projectile.target != NoSeat) {
            m_exact.add(projectile.target);
        }
    }
}

void Interest::sketchTheRest(const World& truth, const World* baseline, World& view)
{
    m_candidates.clear();
    int karts = 0;
    for (Seat seat{}; seat < truth.endSeat(); ++seat) {
        const Kart& kart = truth.karts[seat];
        Kart& shown = view.karts[seat];
        karts += int(kart.state != KartState::Empty);
        if (m_exact.has(seat) || !baseline) {
            shown = m_exact.has(seat) ? kart : sketchOf(kart);
            continue;
        }
        shown = coasted(baseline->karts[seat], truth.tick - baseline->tick);
        if (shown.life != kart.life || shown.state != kart.state) {
            shown = sketchOf(kart);
            continue;
        }
        const auto copy = [](const Field& /*field*/, auto& to, auto from) { to = from; };
        const float away = distance(kart.position(), m_place);
        visitStanding(copy, shown, kart);
        if (away < kSightRange) {
            visitLooks(copy, shown, kart);
        }
        const float urgency = errorOf(shown.motion, kart.motion) /
                              std::max(kLeastTolerance, away * kTolerancePerMetre);
        if (kart.onTrack() && distance(shown.position(), kart.position()) > kMaxCoarseError) {
            shown.motion = sketchOf(kart.motion);
        } else if (urgency > 1 && kart.onTrack()) {
            m_candidates.push_back({urgency, seat});
        }
    }
    const double budget = byteBudget(karts);
    m_credit = std::clamp(m_credit + budget * kSnapshotInterval / kTickRate,
                          -budget * kMostSavedSeconds, budget * kMostSavedSeconds);
    const auto count = std::min<std::ptrdiff_t>(std::max(int(m_credit / kPoseBytes), kLeastPoses),
                                                std::ssize(m_candidates));
    std::ranges::nth_element(
        m_candidates, m_candidates.begin() + count, std::greater(),
        [](const Candidate& each) { return std::pair(each.urgency, each.seat); });
    for (const Candidate& chosen : std::span(m_candidates).first(count)) {
        view.karts[chosen.seat].motion = sketchOf(truth.karts[chosen.seat].motion);
    }
}

// One that the client has costs a bit, so it is kept to its end.
bool Interest::wants(const Projectile& projectile, const World* baseline) const
{
    const Vec3 from = projectile.position.vector();
    const Vec3 end =
        from + projectile.stride.vector() * (float(projectile.reach) / Projectile::kReachPerTick);
    const bool near = projectile.weapon == Weapon::Blaster
                          ? distance(nearestOnSegment(m_place, from, end), m_place) < kTracerRange
                          : distance(from, m_place) < kSightRange;
    return near || m_exact.has(projectile.owner) || projectile.target == m_own ||
           (baseline && std::ranges::any_of(baseline->projectiles, [&](const Projectile& known) {
                return known.is(projectile.owner, projectile.serial);
            }));
}

bool Interest::wants(const Event& event) const
{
    const auto isExact = [&](Seat seat) { return seat != NoSeat && m_exact.has(seat); };
    switch (event.kind) {
    case Event::Kind::Blast:
        return event.seat == m_own || distance(event.position.vector(), m_place) < kSightRange;
    case Event::Kind::Hit:
        return event.seat == m_own || isExact(event.other);
    case Event::Kind::Bump:
    case Event::Kind::Pickup:
    case Event::Kind::Rescue:
        return isExact(event.seat) || isExact(event.other);
    default:
        return true;
    }
}

void Interest::thin(AppliedTick& applied) const
{
    for (Seat seat{}; seat < Seat(applied.inputs.size()); ++seat) {
        applied.inputs[seat] = m_exact.has(seat) ? applied.inputs[seat] : Input{};
    }
    std::erase_if(applied.commands, [&](const Command& each) {
        return each.kind == Command::Kind::BulletHit && each.seat != m_own &&
               !m_exact.has(each.target);
    });
}

} // namespace kb
