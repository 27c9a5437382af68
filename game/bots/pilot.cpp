#include "bots/pilot.h"

#include "bots/shunt.h"

namespace kb {
namespace {

constexpr float kSteerGain = 4.5F; // full locks for each radian off course
constexpr float kSteerDamping = 0.3F;
constexpr float kSteerPerTurnRate = 0.5F;
constexpr float kTightestTurn = 2.6F; // metres of radius
constexpr float kSlowestTurn = 5;     // m/s
constexpr float kDriftTurn = 55 * kDegree;
constexpr float kProgress = 1.3F;            // metres
constexpr float kSlow = 1.5F;                // m/s
constexpr int kStuckTicks = 15;              // at that speed
constexpr int kDitherTicks = 50;             // without progress
constexpr int kFatigueTicks = 3 * kTickRate; // to recover from planning one shunt
constexpr int kMostFatigueTicks = 8 * kFatigueTicks;

struct Turn {
    float angle; // to the left
    float speed;
};

// A turn swings the kart out to the side. Where there is no room for that, it goes slower, or round
// the other way.
Turn fitTurn(Turn turn, const Situation& now)
{
    if (std::abs(turn.angle) < 100 * kDegree) {
        return turn;
    }
    const Vec3 side = now.body.right() * (turn.angle > 0 ? -1.0F : 1.0F);
    const float wanted = 2 * std::max(turn.speed * turn.speed / now.cornering, kTightestTurn);
    float room = now.room(side, wanted);
    if (room < kTightestTurn && std::abs(turn.angle) > 140 * kDegree) {
        if (const float other = now.room(-side, wanted); other > room + kTightestTurn) {
            room = other;
            turn.angle = -turn.angle;
        }
    }
    return {turn.angle,
            std::min(turn.speed, std::max(std::sqrt(now.cornering * room / 2), kSlowestTurn))};
}

bool isNoseToEdge(float turn, const Situation& now)
{
    if (std::abs(turn) < 40 * kDegree || now.speed > 2 * kSlowestTurn) {
        return false;
    }
    const std::optional<Edge> edge = now.edgeAlong(now.body.forward, kTightestTurn);
    if (!edge) {
        return false;
    }
    // How much nearer the edge the tightest turn would take it, against how near it is.
    const float squareness = -dot(edge->inward, now.body.forward);
    const float away = dot(edge->inward, now.body.right()) * (turn > 0 ? -1.0F : 1.0F);
    const float outside = now.spot ? dot(now.spot->point - now.wheels, edge->inward) : 0;
    return squareness > 0.2F &&
           kTightestTurn * (1 - away) > edge->distance * squareness - outside + 0.7F;
}

// Pushing on would only pin them both.
bool isNoseToKart(const Situation& now)
{
    constexpr float kRange = 3 * kHullRadius;
    for (const Seat seat : now.speed < kSlowestTurn ? now.kartsNear(kRange) : SeatSet{}) {
        const Kart& kart = now.world.karts[seat];
        const Vec3 way = kart.position() - now.body.position;
        if (seat != now.seat && length(way) < kRange &&
            dot(normalized(way), now.body.forward) > 0.5F &&
            dot(kart.motion.velocity.vector(), normalized(way)) < kSlow) {
            return true;
        }
    }
    return false;
}

bool isReversingThroughAlley(const Situation& now)
{
    const Vec3 hull = now.body.position;
    const Vec3 aside = now.body.right() * kTightestTurn;
    return dot(now.body.velocity, now.body.forward) < -kSlow &&
           !now.arena.solid.isClear(hull, hull + aside) &&
           !now.arena.solid.isClear(hull, hull - aside) &&
           !isOverTheVoid(hull - now.body.forward * now.speed, now.arena);
}

void holdCourse(Turn turn, float turnRate, const Situation& now, Input& input)
{
    // With longer between corrections, it must make gentler ones.
    const float gain = kSteerGain * std::min(4.0F / float(now.traits.thoughtTicks), 1.0F);
    const float swing =
        turn.angle * gain - now.body.spin * kSteerDamping + turnRate * kSteerPerTurnRate;
    // Rolling backwards, the wheel works the other way.
    const float pace = dot(now.body.velocity, now.body.forward);
    input.steer = rounded(std::clamp(pace < -1 ? swing : -swing, -1.0F, 1.0F) * Input::kFullSteer);

    const float surplus = pace - turn.speed;
    input.throttle = (surplus > 1.5F ? -1 : int(surplus < 0)) * Input::kFullThrottle;
    input.handbrake = now.traits.drifts && pace > 6 && std::abs(turn.angle) > kDriftTurn &&
                      now.room(normalized(level(now.body.velocity)), pace) >= pace;
}

} // namespace

void Pilot::steer(const Course& course, bool committed, const Situation& now, Random& random,
                  Input& input)
{
    Turn turn{angleBetween(now.body.forward, course.direction), course.speed};
    turn = committed ? turn : fitTurn(turn, now);
    const bool stuck = isStuck(now);
    const bool blocked = isNoseToKart(now) || (!committed && isNoseToEdge(turn.angle, now));
    m_fatigueTicks = std::max(m_fatigueTicks - now.traits.thoughtTicks, 0);
    // There is no room to turn before the end of an alley, so the shunt lasts until then.
    if (m_shuntTicks > 0 && m_shuntTicks <= now.traits.thoughtTicks && m_shunt.throttle < 0 &&
        isReversingThroughAlley(now)) {
        m_shunt.steer = 0;
    } else {
        m_shuntTicks = std::max(m_shuntTicks - now.traits.thoughtTicks, 0);
    }
    if (blocked && dot(now.body.velocity, now.body.forward) > kSlowestTurn) {
        turn.speed = 0;
    } else if (now.ground.touching() > 0 && ((m_slowTicks > kStuckTicks && now.speed < kSlow / 3) ||
                                             (m_shuntTicks == 0 && (stuck || blocked)))) {
        beginShunt(course.direction, now, random);
    }
    const bool isAway =
        m_shunt.throttle > 0 && std::abs(turn.angle) < 15 * kDegree && now.speed > 2 * kSlow;
    if ((isAway && !blocked) || now.speed > 2 * kSlowestTurn) {
        m_shuntTicks = 0;
    }
    if (m_shuntTicks > 0) {
        input.steer = m_shunt.steer;
        input.throttle = m_shunt.throttle;
        input.handbrake = false;
    } else {
        holdCourse(turn, course.turnRate, now, input);
    }
}

// Trying moves in the mind is costly, so a kart that is trapped for good mostly guesses.
void Pilot::beginShunt(Vec3 wanted, const Situation& now, Random& random)
{
    if (m_fatigueTicks < kMostFatigueTicks) {
        m_fatigueTicks += kFatigueTicks;
        const float desperation = shareOf(float(m_ticksThere), kStuckTicks, 2 * kDitherTicks);
        m_shunt = bestShunt(now, wanted, desperation, random);
    } else {
        m_shunt = {(random.below(3) - 1) * Input::kFullSteer, -m_shunt.throttle};
    }
    m_shuntTicks = kShuntTicks;
    m_slowTicks = 0;
}

bool Pilot::isStuck(const Situation& now)
{
    m_slowTicks = now.speed < kSlow ? m_slowTicks + now.traits.thoughtTicks : 0;
    m_ticksThere += now.traits.thoughtTicks;
    if (distance(now.wheels, m_lastPlace) > kProgress) {
        m_lastPlace = now.wheels;
        m_ticksThere = 0;
    }
    return m_slowTicks > kStuckTicks + now.traits.thoughtTicks ||
           (m_ticksThere > kDitherTicks && now.speed < 2 * kSlow);
}

} // namespace kb
