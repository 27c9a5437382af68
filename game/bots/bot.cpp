#include "bots/bot.h"

#include "bots/gunner.h"
#include "bots/hazards.h"

namespace kb {
namespace {

// Metres from a pad or a flag, within which no foe distracts it.
constexpr float kFinalApproach = 12;

} // namespace

Bot::Bot(uint32_t seed, Skill skill)
    : m_traits(&traitsOf(skill)),
      m_random{seed},
      m_ticksToThought(m_random.below(m_traits->thoughtTicks))
{}

Input Bot::drive(const Sight& sight)
{
    if (--m_ticksToThought > 0) {
        return m_input;
    }
    m_ticksToThought = m_traits->thoughtTicks;
    getBearings(sight);
    if (!sight.own().onTrack() || sight.world.round.phase == Phase::Countdown) {
        m_mind = {};
        return m_input = m_input.released();
    }
    letAttentionWander();
    think({sight, *m_navigator, *m_traits, m_attention});
    return m_input;
}

// An arena's address may be used again, but not that of a mesh's count while this points to it.
void Bot::getBearings(const Sight& sight)
{
    const std::shared_ptr<const NavMesh>& mesh = navMeshOf(sight.arena);
    if (m_mesh.owner_before(mesh) || mesh.owner_before(m_mesh)) {
        m_mesh = mesh;
        m_navigator.emplace(*mesh);
        m_mind = {};
    }
    if (std::exchange(m_life, sight.own().life) != sight.own().life) {
        m_mind = {};
    }
}

void Bot::letAttentionWander()
{
    m_attentionTicks -= m_traits->thoughtTicks;
    if (m_attentionTicks <= 0) {
        m_attentionTicks = ticksIn(m_random.between(0.5F, 1.2F));
        m_attention = {m_random.between(-1, 1) * m_traits->aimError,
                       m_random.chance(m_traits->triggerShare),
                       m_random.chance(m_traits->alertShare)};
    }
}

void Bot::think(const Situation& now)
{
    const Goal goal = m_mind.strategy.choose(now, m_random);
    Course course = m_mind.wayfinder.courseTo(goal, now);
    if (m_mind.wayfinder.isAtDeadEnd()) {
        m_mind.strategy.giveUp();
    }
    if (m_mind.trapDetector.detectTrap(now, m_mind.wayfinder.isGoalReachable())) {
        requestReset(now, m_input);
        return;
    }
    const Projectile* shot = incomingShot(now);
    const bool leaping = m_mind.wayfinder.isLeaping();
    if (!leaping) {
        course.speed = std::min(course.speed, m_traits->topSpeed);
        if (goal.prey() != NoSeat || distance(goal.place, now.wheels) > kFinalApproach) {
            takeAim(now, goal.prey(), m_mind.wayfinder.hasStraightRun(), course);
        }
        if (shot && now.own().protectionTicks == 0) {
            dodge(*shot, now, course);
        }
        swerveRoundObstacles(now, goal.prey(), course);
        keepOffEdges(now, course);
    }
    m_mind.pilot.steer(course, leaping, now, m_random, m_input);
    shoot(now, course, shot != nullptr);
}

void Bot::shoot(const Situation& now, const Course& course, bool underFire)
{
    const Kart& own = now.own();
    const bool fire = hasBlasterShot(now);
    // A press during the cooldown would be kept, and fired when the aim has gone.
    if (fire && !m_input.fire && own.blasterTicks == 0) {
        countPress(m_input.firePresses);
    }
    m_input.fire = fire;

    m_mind.heldTicks = own.item == Item::None ? 0 : m_mind.heldTicks + m_traits->thoughtTicks;
    const bool wouldOvershoot = own.item == Item::Boost && m_mind.wayfinder.isLeaping();
    if (own.itemTicks == 0 && !wouldOvershoot &&
        isTimeForItem(now, course, underFire, m_mind.heldTicks)) {
        countPress(m_input.itemPresses);
        m_mind.heldTicks = 0;
    }
}

} // namespace kb
