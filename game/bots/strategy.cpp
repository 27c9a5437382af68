#include "bots/strategy.h"

#include "bots/flag_roles.h"
#include "sim/pickups.h"

namespace kb {
namespace {

constexpr int kReviewTicks = kTickRate / 2;
constexpr int kPatience = 12 * kTickRate;
constexpr int kLongestDeadlock = 5 * kTickRate / 2;
constexpr int kShunTicks = 3 * kTickRate / 2;
constexpr float kArrived = 6; // metres
constexpr float kJostlingSpeed = 4.5F;
constexpr float kLoyalty = 0.7F; // of the effort, for the goal that it has
constexpr float kRoamEffort = 1e5F;
constexpr float kLeastToughness = 0.4F; // of a kart with no health left
constexpr float kNearFoe = 24;          // metres

// In metres.
float effortTo(const Situation& now, Vec3 place)
{
    const Vec3 way = place - now.wheels;
    const float behind = 1 - dot(normalized(way), now.body.forward);
    return length(way) + behind * 7 + (way.y > 0 ? way.y * 6 : -way.y * 2);
}

float fitnessOf(const Kart& kart, const Tuning& tuning)
{
    return float(kart.health) / tuning["rules.health"];
}

} // namespace

struct Strategy::Shortlist {
    void offer(const Goal& goal, float effort)
    {
        effort *= goal.is(strategy.m_goal) ? kLoyalty : 1;
        if (effort < least && !(strategy.m_shunTicks > 0 && goal.is(strategy.m_shunned)) &&
            (isTrapped || !navigator.isInTrap(goal.place))) {
            least = effort;
            best = goal;
        }
    }

    const Strategy& strategy;
    const Navigator& navigator;
    bool isTrapped; // only then may a goal be in a trap
    Duty duty;
    Goal best;
    float least = kRoamEffort;
};

Goal Strategy::choose(const Situation& now, Random& random)
{
    m_ticksToReview -= now.traits.thoughtTicks;
    m_shunTicks = std::max(m_shunTicks - now.traits.thoughtTicks, 0);
    m_ticksOnGoal += now.traits.thoughtTicks;
    if (isDeadlocked(now) || (m_ticksOnGoal > kPatience && m_goal.kind != Goal::Kind::Flag)) {
        giveUp();
    }
    const bool stands = stillStands(now);
    if (stands && m_ticksToReview > 0) {
        return m_goal;
    }

    const int point = random.below(int(now.arena.spawnPoints.size()));
    const bool roamsOn = stands && m_goal.kind == Goal::Kind::Roam && m_ticksOnGoal > 0;
    Shortlist list{*this, now.navigator, now.navigator.isInTrap(now.wheels), dutyOf(now),
                   roamsOn ? m_goal
                           : Goal{Goal::Kind::Roam, point, now.arena.spawnPoints[point].ground}};
    if (list.duty.errand) {
        list.offer(*list.duty.errand, effortTo(now, list.duty.errand->place) * list.duty.urgency);
    }
    listFoes(now, list);
    listPads(now, list);
    m_ticksOnGoal = list.best.is(m_goal) ? m_ticksOnGoal : 0;
    m_ticksToReview = kReviewTicks;
    return m_goal = list.best;
}

void Strategy::giveUp()
{
    m_shunned = m_goal;
    m_shunTicks = kShunTicks;
    m_ticksToReview = m_ticksOnGoal = 0;
}

// Karts that chase each other's tails never get a shot, and nor do those that jostle in a corner,
// until one breaks away and comes back.
bool Strategy::isDeadlocked(const Situation& now)
{
    const Vec3 way = m_goal.place - now.wheels;
    const bool circling =
        length(way) < 3 * kArrived && dot(normalized(way), now.body.forward) < 0.9F;
    const bool jostling = length(way) < kArrived && now.speed < kJostlingSpeed;
    m_deadlockTicks = m_goal.kind == Goal::Kind::Hunt && (circling || jostling)
                          ? m_deadlockTicks + now.traits.thoughtTicks * (jostling ? 3 : 1)
                          : 0;
    return m_deadlockTicks > kLongestDeadlock;
}

bool Strategy::stillStands(const Situation& now)
{
    switch (m_goal.kind) {
    case Goal::Kind::Hunt:
        if (m_goal.prey() >= now.world.endSeat() || !now.world.karts[m_goal.index].onTrack()) {
            return false;
        }
        m_goal.place = now.world.karts[m_goal.index].position() - kUp * kRideHeight;
        return now.world.karts[m_goal.index].state == KartState::Driving &&
               !now.navigator.isInTrap(m_goal.place);
    case Goal::Kind::Fetch:
        return now.world.pads[m_goal.index].emptyTicks == 0;
    case Goal::Kind::Flag: {
        const std::optional<Goal> errand = dutyOf(now).errand;
        return errand && errand->is(m_goal) && errand->place == m_goal.place;
    }
    case Goal::Kind::Roam:
        break;
    }
    return distance(now.wheels, m_goal.place) > kArrived;
}

void Strategy::listFoes(const Situation& now, Shortlist& list) const
{
    if (m_shunTicks > 0 && m_shunned.kind == Goal::Kind::Hunt) {
        return;
    }
    const auto offer = [&](Seat seat) {
        const Kart& kart = now.world.karts[seat];
        const Vec3 place = kart.position() - kUp * kRideHeight;
        const float toughness =
            mix(1.0F, kLeastToughness + fitnessOf(kart, now.tuning), now.traits.cunning);
        const float astray = list.duty.post ? distance(*list.duty.post, place) : 0;
        list.offer({Goal::Kind::Hunt, seat, place},
                   ((effortTo(now, place) + 8) * toughness + astray) * list.duty.reluctance);
    };
    const SeatSet near = now.kartsNear(kNearFoe);
    for (const Seat seat : near) {
        if (now.isFairGame(seat)) {
            offer(seat);
        }
    }
    // The rest matter only as far out as the weakest kart could still be the least effort.
    const float leastEffortPerMetre =
        mix(1.0F, kLeastToughness, now.traits.cunning) * list.duty.reluctance * kLoyalty;
    for (const Seat seat : now.kartsNear(list.least / leastEffortPerMetre)) {
        if (!near.has(seat) && now.isFairGame(seat)) {
            offer(seat);
        }
    }
}

void Strategy::listPads(const Situation& now, Shortlist& list)
{
    const float fitness = fitnessOf(now.own(), now.tuning);
    for (size_t index = 0; now.world.round.items != 0 && index < now.arena.pads.size(); ++index) {
        const Pad& pad = now.arena.pads[index];
        if (now.world.pads[index].emptyTicks > 0 || !canUse(now.own(), pad.item, now.tuning)) {
            continue;
        }
        const float reluctance = pad.item == Item::Repair
                                     ? mix(2.5F, 0.3F + 3 * fitness * fitness, now.traits.cunning)
                                     : 1.3F + now.traits.cunning * 0.7F + float(now.own().ammo);
        const float astray = list.duty.post ? distance(*list.duty.post, pad.ground) : 0;
        list.offer({Goal::Kind::Fetch, int(index), pad.ground},
                   (effortTo(now, pad.ground) + astray) * reluctance);
    }
}

} // namespace kb
