#include "trace/referee.h"

#include "net/view.h"

namespace kb {
namespace {

constexpr int32_t kSettlingTicks = 240; // by then a bullet has landed for both sides
constexpr float kFalseHitMiss = 1;      // metres
constexpr float kRestRadius = 1;

} // namespace

int countEscapes(const World& before, const World& after, const Events& events, const Arena& arena)
{
    auto escapes =
        arena.fallHeight ? 0 : std::ranges::count(events, Event::Kind::Fall, &Event::kind);
    for (Seat seat{}; seat < after.endSeat(); ++seat) {
        const Kart& old = before.karts[seat];
        const Kart& kart = after.karts[seat];
        escapes += int(old.onTrack() && kart.onTrack() && old.life == kart.life &&
                       !arena.solid.isClear(old.position(), kart.position()));
    }
    for (const Projectile& projectile : after.projectiles) {
        escapes += int(
            arena.solid.castRay(projectile.position.vector(), projectile.nextMove()).has_value());
    }
    return int(escapes);
}

void Referee::Witness::onSeated(const std::shared_ptr<const Arena>& arena, Seat taken)
{
    clientArena = arena;
    seat = taken;
}

Referee::Bullet& Referee::Witness::bullet(int32_t serial, Tick now)
{
    return bullets.try_emplace(serial, Bullet{.firstHeardOf = now}).first->second;
}

void Referee::Witness::onTick(const World& predicted, const Frame& frame)
{
    drawn.claim(predicted.tick) = frame.karts;
    for (const Projectile& projectile : predicted.projectiles) {
        if (projectile.owner != seat || projectile.weapon != Weapon::Blaster) {
            continue;
        }
        Bullet& record = bullet(projectile.serial, predicted.tick);
        const Vec3 from = projectile.position.vector();
        const bool flying = record.seenToHit == NoSeat;
        float first = 2;
        for (Seat target{}; target < predicted.endSeat(); ++target) {
            if (!predicted.areFoes(seat, target) || !frame.karts[target].visible()) {
                continue;
            }
            const Vec3 hull = frame.karts[target].pose.position;
            const float miss =
                distance(hull, nearestOnSegment(hull, from, from + projectile.nextMove())) -
                kHullRadius;
            record.nearestMiss[target] = std::min(record.nearestMiss[target].value_or(miss), miss);
            const float share =
                bulletMeetsHull(projectile, hull, referee.m_bulletRadius, *clientArena).value_or(2);
            if (flying && share < first) {
                first = share;
                record.seenToHit = target;
            }
        }
    }
}

void Referee::detachWitness(const ClientObserver& witness)
{
    for (Witness& each : m_witnesses) {
        each.seat = &each == &witness ? NoSeat : each.seat;
    }
}

void Referee::beginEpoch(std::shared_ptr<const Arena> arena)
{
    m_arena = std::move(arena);
    m_last.reset();
    m_rests = {};
}

void Referee::noteServerTick(const World& world, const Events& events, const Tuning& tuning)
{
    m_bulletRadius = tuning["blaster.radius"];
    if (m_last) {
        m_escapes += countEscapes(*m_last, world, events, *m_arena);
    }
    m_last = world;
    for (const Event& event : events) {
        m_roundsWon += int(event.kind == Event::Kind::RoundOver && event.amount == 1);
        if (event.kind == Event::Kind::Bump) {
            noteContact(event);
        }
        for (Witness& witness : m_witnesses) {
            if (event.kind == Event::Kind::Hit && event.weapon == Weapon::Blaster &&
                event.seat == witness.seat) {
                witness.bullet(event.serial, world.tick).counted = event.other;
            }
        }
    }
    noteRests(world);
    settleBullets(world.tick);
}

void Referee::noteContact(const Event& bump)
{
    // In a pile-up, a pair that never parted is reported again after each touch by a third kart.
    const auto [last, isFirst] = m_lastContacts.try_emplace({bump.seat, bump.other}, bump.tick);
    if (!isFirst && bump.tick - std::exchange(last->second, bump.tick) < kMemoryTicks) {
        return;
    }
    ++m_contacts;
    for (const Witness& witness : m_witnesses) {
        const std::vector<DrawnKart>* karts = witness.drawn.find(bump.tick);
        if (karts && (witness.seat == bump.seat || witness.seat == bump.other)) {
            const float apart =
                distance((*karts)[bump.seat].pose.position, (*karts)[bump.other].pose.position);
            m_contactGap.add(std::abs(apart - 2 * kHullRadius));
        }
    }
}

void Referee::noteRests(const World& world)
{
    for (Seat seat{}; seat < world.endSeat(); ++seat) {
        const Kart& kart = world.karts[seat];
        std::optional<Rest>& rest = m_rests[seat];
        if (!rest || !kart.onTrack() || world.round.phase == Phase::Countdown ||
            distance(rest->place, kart.position()) > kRestRadius) {
            rest = {kart.position(), world.tick};
        }
        m_longestRest = std::max(m_longestRest, world.tick - rest->since);
    }
}

void Referee::settleBullets(Tick now)
{
    for (Witness& witness : m_witnesses) {
        std::erase_if(witness.bullets, [&](const auto& entry) {
            const Bullet& bullet = entry.second;
            if (now - bullet.firstHeardOf < kSettlingTicks) {
                return false;
            }
            if (bullet.seenToHit != NoSeat) {
                ++m_verdicts.seenHits;
                m_verdicts.agreed += int(bullet.counted == bullet.seenToHit);
            }
            if (bullet.counted != NoSeat) {
                // A bullet that its shooter never saw near that kart is a false hit too.
                ++m_verdicts.counted;
                m_verdicts.falseHits +=
                    int(bullet.nearestMiss[bullet.counted].value_or(1e9F) > kFalseHitMiss);
            }
            return true;
        });
    }
}

Report Referee::report() const
{
    return {
        {"escapes", double(m_escapes)},
        {"longest_stuck_s", double(m_longestRest) / kTickRate},
        {"rounds_won_on_score", double(m_roundsWon)},
        {"hit_agreement", ratioOf(m_verdicts.agreed, m_verdicts.seenHits)},
        {"false_hits", ratioOf(m_verdicts.falseHits, m_verdicts.counted)},
        {"contacts", double(m_contacts)},
        {"contact_gap_m", spreadOf(m_contactGap)},
    };
}

} // namespace kb
