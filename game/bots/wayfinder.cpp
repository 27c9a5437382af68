#include "bots/wayfinder.h"

#include "bots/feelers.h"

namespace kb {
namespace {

constexpr int kPlanTicks = 40;
constexpr int kLongestLeap = 4 * kTickRate;
constexpr int kShyTicks = 3 * kTickRate;
constexpr float kFlatOut = 100;        // m/s
constexpr float kSlowestTurn = 5.5F;   // m/s; at this a kart turns about as tightly as it can
constexpr float kAtCorner = 1.5F;      // metres
constexpr float kCornerCut = 2;        // metres by which a turn may swing wide
constexpr float kLeapLeeway = 3;       // metres to the side of its line within which one is begun
constexpr float kLeastPull = 5;        // m/s² that a run-up must have averaged
constexpr float kJumpTolerance = 0.1F; // share by which a tuning may differ from the test drives'

bool jumpsAreAsTested(const Tuning& tuning)
{
    static constexpr Tuning kStandard;
    return std::ranges::all_of(
        std::to_array<ParameterName>(
            {"air.gravity", "air.drag", "engine.force", "body.mass", "boost.force"}),
        [&](ParameterName name) {
            return std::abs(tuning[name] - kStandard[name]) <= kJumpTolerance * kStandard[name];
        });
}

// At a speed that lets it curve on to the point, rather than circle it.
Course courseAt(Vec3 point, const Situation& now)
{
    constexpr float kWidestTurn = 16;
    const Vec3 way = level(point - now.wheels);
    const Vec3 direction = normalized(way, now.body.forward);
    const float aside =
        dot(direction, now.body.forward) < 0 ? 1 : std::abs(dot(direction, now.body.right()));
    const float radius = std::min(length(way), kWidestTurn) / (2 * aside + 0.01F);
    return {direction, std::max(std::sqrt(now.cornering * radius), kSlowestTurn)};
}

float speedIntoTurn(Vec3 in, Vec3 out, float ahead, const Situation& now)
{
    const float radius = kCornerCut / (1.001F - dot(in, out));
    return std::sqrt(std::max(now.cornering * radius, kSlowestTurn * kSlowestTurn) +
                     2 * now.braking * std::max(ahead - kAtCorner, 0.0F));
}

float progressOn(const Leap& leap, Vec3 place)
{
    return dot(place - leap.start, leap.direction);
}

float offsetFrom(const Leap& leap, Vec3 place)
{
    return std::abs(dot(place - leap.start, cross(leap.direction, kUp)));
}

bool isPlacedFor(const Leap& leap, const Situation& now)
{
    const float progress = progressOn(leap, now.wheels);
    const bool isUpToSpeed = dot(now.body.forward, leap.direction) > 0.95F &&
                             now.speed * now.speed > 4 * kLeastPull * progress;
    const float latest = leap.isJump && !isUpToSpeed ? 2 : progressOn(leap, leap.lip);
    return progress > -2 - now.speed * 0.2F && progress < latest &&
           offsetFrom(leap, now.wheels) < kLeapLeeway &&
           std::abs(now.wheels.y - leap.start.y) < 1.5F;
}

Course courseOver(const Leap& leap, const Situation& now)
{
    const float lookAhead = 3 + now.speed * 0.25F;
    const Vec3 mark = leap.start + leap.direction * (progressOn(leap, now.wheels) + lookAhead);
    Course course = courseAt(mark, now);
    course.speed = std::min(course.speed, leap.isJump ? kFlatOut : Leap::kFastestDrop);
    return course;
}

} // namespace

Course Wayfinder::courseTo(const Goal& goal, const Situation& now)
{
    m_ticksToPlan -= now.traits.thoughtTicks;
    m_shyTicks = std::max(m_shyTicks - now.traits.thoughtTicks, 0);
    m_straight = m_deadEnd = false;
    if (m_leap && carriesOnLeaping(now)) {
        return m_balking ? Course{m_leap->direction, 0} : courseOver(*m_leap, now);
    }
    m_leap.reset();
    m_balking = false;

    const std::optional<Spot> end = now.spot ? now.navigator.locate(goal.place) : std::nullopt;
    m_isGoalReachable = end.has_value();
    if (!end) {
        m_ticksToPlan = 0;
        m_straight = !now.spot;
        const Vec3 open = forwardOf(openHeading(now.arena, now.body, goal.place));
        return courseAt(now.wheels + open * distance(now.wheels, goal.place), now);
    }
    if (now.navigator.isStraightRun(*now.spot, *end)) {
        m_ticksToPlan = 0;
        m_straight = true;
        return courseAt(distance(now.wheels, end->point) < kAtCorner ? goal.place : end->point,
                        now);
    }
    if (m_ticksToPlan <= 0 || !goal.is(m_plannedFor)) {
        plan(goal, *end, now);
    }
    m_isGoalReachable = m_route.arrives;
    if (m_route.count == 0) {
        m_deadEnd = true;
        return courseAt(goal.place, now);
    }
    return followRoute(now);
}

// From a little ahead, so that of two ways round it prefers the one that it is already taking.
void Wayfinder::plan(const Goal& goal, const Spot& end, const Situation& now)
{
    const Vec3 travel = normalized(level(now.body.velocity), now.body.forward);
    const float lead = now.room(travel, now.speed * 0.4F) / 2;
    const Spot from = now.navigator.locate(now.spot->point + travel * lead).value_or(*now.spot);
    m_route = now.navigator.route(from, end, m_shyTicks == 0 && jumpsAreAsTested(now.tuning));
    m_plannedFor = goal;
    m_next = 0;
    m_ticksToPlan = kPlanTicks;
}

Course Wayfinder::followRoute(const Situation& now)
{
    const auto wayTo = [&](int corner) { return level(m_route.corners[corner] - now.wheels); };
    const auto canMakeFor = [&](int corner) {
        const float far = length(wayTo(corner));
        return std::abs(m_route.corners[corner].y - now.wheels.y) < 1 + far / 3 &&
               now.room(normalized(wayTo(corner)), far) >= far;
    };
    while (m_next + 1 < m_route.count &&
           (length(wayTo(m_next)) < kAtCorner || canMakeFor(m_next + 1))) {
        ++m_next;
    }
    const bool isLast = m_next + 1 == m_route.count;
    if (m_route.leap && isPlacedFor(*m_route.leap, now)) {
        m_leap = m_route.leap;
        m_leapTicks = m_ticksToPlan = 0;
        return courseOver(*m_leap, now);
    }
    const Vec3 corner = m_route.corners[m_next];
    const float ahead = length(wayTo(m_next));
    if (isLast && !m_route.leap && ahead < 3 * kAtCorner) {
        m_deadEnd = !m_route.arrives;
        m_ticksToPlan = 0;
    }
    Course course = courseAt(corner, now);
    if (!isLast || m_route.leap) {
        const Vec3 onward = isLast ? m_route.leap->direction
                                   : normalized(level(m_route.corners[m_next + 1] - corner));
        course.speed = std::min(course.speed, speedIntoTurn(course.direction, onward, ahead, now));
    }
    return course;
}

bool Wayfinder::carriesOnLeaping(const Situation& now)
{
    const Leap& leap = *m_leap;
    m_leapTicks += now.traits.thoughtTicks;
    const float progress = progressOn(leap, now.wheels);
    const float toLip = progressOn(leap, leap.lip) - progress;
    if (m_leapTicks > kLongestLeap || offsetFrom(leap, now.wheels) > 2.5F * kLeapLeeway) {
        return false;
    }
    if (toLip < -2 || now.wheels.y < std::min(leap.start.y, leap.lip.y) - 1) {
        return now.ground.touching() == 0;
    }
    const float pace = dot(now.body.velocity, leap.direction);
    const bool canStop = pace * pace < 2.5F * now.braking * (toLip - pace * 0.1F);
    const bool isOff =
        pace * pace < 2 * kLeastPull * progress || pace < now.speed * 0.9F ||
        offsetFrom(leap, now.wheels + now.body.velocity * 0.15F) > kLeapLeeway * 0.8F;
    if (leap.isJump && progress > toLip * 0.8F && isOff && canStop) {
        m_shyTicks = kShyTicks;
        m_balking = true;
    }
    return !m_balking || pace > 2;
}

} // namespace kb
