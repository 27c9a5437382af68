#include "bots/situation.h"

#include "bots/feelers.h"

namespace kb {
namespace {

constexpr float kOtherFloor = 1.6F; // metres of height
constexpr float kReserve = 0.7F;    // share of its grip and brakes that it plans to use

} // namespace

Situation::Situation(const Sight& sight, const Navigator& navigator, const Traits& traits,
                     Attention attention)
    : Sight(sight),
      navigator(navigator),
      traits(traits),
      attention(attention),
      karts(world),
      body(own().motion),
      ground(castWheelRays(body, arena)),
      wheels(body.position - kUp * kRideHeight),
      spot(navigator.locate(wheels)),
      speed(length(level(body.velocity)))
{
    if (spot && ground.touching() > 0 && std::abs(spot->point.y - wheels.y) > kOtherFloor) {
        spot.reset();
    }
    const float traction = ground.wheelsOn(Surface::Ice) > 0 ? tuning["tyres.ice_grip"] : 1;
    cornering = kReserve * traction * tuning["tyres.grip"] * tuning["air.gravity"];
    braking = kReserve * traction * tuning["engine.brake_force"] / tuning["body.mass"];
}

float Situation::room(Vec3 direction, float limit) const
{
    return spot ? navigator.room(*spot, direction, limit)
                : roomAhead(arena, body, direction, limit);
}

std::optional<Edge> Situation::edgeAlong(Vec3 direction, float limit) const
{
    if (spot) {
        return navigator.edgeAlong(*spot, direction, limit);
    }
    const float free = roomAhead(arena, body, direction, limit);
    return free < limit ? std::optional(Edge{free, wheels + direction * free, -direction})
                        : std::nullopt;
}

bool Situation::isFairGame(Seat other) const
{
    const Kart& kart = world.karts[other];
    return kart.state == KartState::Driving && world.areFoes(seat, other) &&
           kart.protectionTicks < kTickRate / 2;
}

} // namespace kb
