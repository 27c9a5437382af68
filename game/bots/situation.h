// What a bot works out once for each thought, and the course that its parts hand to one another.
#pragma once

#include "bots/driver.h"
#include "bots/navigation/navigator.h"
#include "bots/traits.h"
#include "sim/body.h"
#include "sim/broad_phase.h"

namespace kb {

// It wavers every second or so, more in a weaker bot.
struct Attention {
    float aimError = 0; // metres to the right
    bool readyToShoot = true;
    bool alert = true;
};

struct Situation : Sight {
    Situation(const Sight& sight, const Navigator& navigator, const Traits& traits,
              Attention attention);

    // Metres that it could drive in a level direction, up to a limit.
    float room(Vec3 direction, float limit) const;
    std::optional<Edge> edgeAlong(Vec3 direction, float limit) const;

    // A foe on the track that a shot would hurt.
    bool isFairGame(Seat other) const;

    // Every kart on the track within so many metres, its own too, and maybe some beyond.
    SeatSet kartsNear(float range) const { return karts.near(body.position, range); }

    const Navigator& navigator;
    const Traits& traits;
    Attention attention;
    BroadPhase karts;
    Body body;
    Ground ground;
    Vec3 wheels;              // the point on the ground
    std::optional<Spot> spot; // none off the mesh, where it goes by feel
    float speed;              // level, whichever way
    float cornering;          // m/s² that it can count on here
    float braking;
};

struct Course {
    Vec3 direction; // level
    float speed = 0;
    float turnRate = 0; // rad/s to the left at which the direction is moving
};

// Radians to the left.
inline float angleBetween(Vec3 from, Vec3 to)
{
    return angleOf(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z);
}

} // namespace kb
