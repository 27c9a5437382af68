#include "bots/shunt.h"

#include "bots/test_drive.h"

namespace kb {
namespace {

constexpr float kFallPenalty = 100;
constexpr float kShovePenalty = 2;
constexpr float kStandstillPenalty = 4;

// Others are taken to stay where they are.
bool runsIntoAKart(const Body& body, const Situation& now)
{
    for (const Seat seat : now.karts.near(body.position, 2 * kHullRadius)) {
        const Kart& kart = now.world.karts[seat];
        const Vec3 way = kart.position() - body.position;
        if (seat != now.seat && dot(way, way) < 4 * kHullRadius * kHullRadius &&
            dot(normalized(way), normalized(body.velocity)) > 0.6F && length(body.velocity) > 1) {
            return true;
        }
    }
    return false;
}

float worthOf(const Input& move, const Situation& now, Vec3 wanted, float desperation)
{
    TestDrive drive(now.body, now.arena, now.tuning);
    const Body& end = drive.body();
    for (int tick = 0; tick < kShuntTicks && !runsIntoAKart(end, now); ++tick) {
        drive.tick(move);
    }
    const Vec3 coast = level(end.velocity) * (0.15F + length(end.velocity) / (2 * now.braking));
    const Vec3 rest = end.position + coast;
    const bool falls =
        isOverTheVoid(end.position, now.arena) ||
        (isOverTheVoid(rest, now.arena) && now.arena.solid.isClear(end.position, rest));
    const Vec3 moved = level(end.position - now.body.position);
    const float penalty = falls                     ? kFallPenalty
                          : runsIntoAKart(end, now) ? kShovePenalty
                          : length(moved) < 0.7F    ? kStandstillPenalty
                                                    : 0;
    return std::min(length(moved), 2.5F) * (0.6F + 2 * desperation) + 3 * dot(end.forward, wanted) +
           0.3F * dot(moved, wanted) - penalty;
}

} // namespace

Input bestShunt(const Situation& now, Vec3 wanted, float desperation, Random& random)
{
    Input best;
    float most = -2 * kFallPenalty;
    for (const int gear : {-1, 1}) {
        for (const int lock : {-1, 0, 1}) {
            const Input move{lock * Input::kFullSteer, gear * Input::kFullThrottle};
            // Chance has a say, or two karts nose to nose would mirror each other for ever.
            const float luck = random.between(0, 0.1F + desperation);
            if (const float worth = worthOf(move, now, wanted, desperation) + luck; worth > most) {
                most = worth;
                best = move;
            }
        }
    }
    return best;
}

} // namespace kb
