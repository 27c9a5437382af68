#include "sim/movement.h"

#include "sim/boost.h"
#include "sim/contacts.h"
#include "sim/driving.h"
#include "sim/fields.h"
#include "sim/harm.h"

namespace kb {
namespace {

constexpr float kSpeedLimit = 100; // m/s, above what any tuning can drive at
constexpr float kSpinLimit = 9;    // rad/s
constexpr float kStuckSpeed = 1;

Vec3 withinSpeedLimit(Vec3 velocity)
{
    const float speed = length(velocity);
    return speed > kSpeedLimit ? velocity * (kSpeedLimit / speed) : velocity;
}

// Only a forged world is near the edge, but what is predicted from one must still fit the wire.
Fixed3 withinRange(Fixed3 position)
{
    const auto held = [](int32_t value) {
        return std::clamp(value, -field::kMaxPosition, field::kMaxPosition);
    };
    return {held(position.x), held(position.y), held(position.z)};
}

void store(const Body& body, Motion& motion)
{
    const float spin = std::clamp(body.spin, -kSpinLimit, kSpinLimit);
    motion.position = withinRange(Fixed3::from(body.position));
    motion.velocity = Fixed3::from(withinSpeedLimit(body.velocity));
    motion.heading =
        uint16_t(motion.heading + rounded(spin * (kTickSeconds * kFullTurn / (2 * kPi))));
    motion.spin = toFixed(spin);
    motion.steering = toFixed(body.steering);
}

// Only the kart that drove into the other hurts it, so a head-on crash hurts both.
void ram(const StepContext& context, Seat rammer, Seat rammed, float closing)
{
    const Kart& kart = context.world.karts[rammer];
    const Vec3 toward = normalized(context.world.karts[rammed].position() - kart.position());
    const float strength = std::min(dot(kart.motion.velocity.vector(), toward), closing) /
                           context.tuning["bumps.ram_speed"];
    if (strength >= 1 && context.world.areFoes(rammer, rammed)) {
        hurt(context, rammed, {rammer, Weapon::Ram}, context.tuning["bumps.ram_damage"] * strength,
             {});
    }
}

void noteTouch(const StepContext& context, Seat first, Seat second, float closing)
{
    Kart& a = context.world.karts[first];
    Kart& b = context.world.karts[second];
    const bool known =
        (a.touchTicks > 0 && a.touchedBy == second) || (b.touchTicks > 0 && b.touchedBy == first);
    if (!known) {
        context.report({.kind = Event::Kind::Bump,
                        .seat = first,
                        .other = second,
                        .amount = rounded(closing)});
        ram(context, first, second, closing);
        ram(context, second, first, closing);
    }
    blame(context, first, second);
    blame(context, second, first);
    a.touchedBy = second;
    b.touchedBy = first;
    a.touchTicks = b.touchTicks = kMemoryTicks;
}

// The karts on the track during their move, by seat. No room pays to clear the largest room's.
class Movers {
public:
    struct Mover {
        Body body;
        int wheelsDown = 0;
    };

    Mover& add(Seat seat, const Motion& motion)
    {
        m_seats.add(seat);
        return *new (&m_slots[seat].mover) Mover{Body(motion)};
    }
    Mover& operator[](Seat seat) { return m_slots[seat].mover; }
    SeatSet seats() const { return m_seats; }

private:
    union Slot {
        Slot() {} // NOLINT(modernize-use-equals-default): that would be deleted
        Mover mover;
    };

    SeatSet m_seats;
    std::array<Slot, kMaxSeats> m_slots;
};

// Bumps change speeds as they go, but add no energy, so no two karts can close faster than if they
// had all of it.
float bumpingRange(Movers& movers)
{
    float energy = 0;
    for (const Seat seat : movers.seats()) {
        energy += dot(movers[seat].body.velocity, movers[seat].body.velocity);
    }
    return 2 * kHullRadius + std::sqrt(2 * energy) * kTickSeconds;
}

void bumpKarts(const StepContext& context, Movers& movers)
{
    const BroadPhase before(context.world);
    const float range = bumpingRange(movers);
    for (const Seat first : movers.seats()) {
        Body& body = movers[first].body;
        for (const Seat second : before.near(body.position, range)) {
            if (second <= first) {
                continue;
            }
            if (const auto closing = bump(body, movers[second].body, context.tuning)) {
                noteTouch(context, first, second, *closing);
            }
        }
    }
}

// Pushing at a wall on four wheels is not being stuck: the driver can reverse.
bool isStuck(const Kart& kart, Vec3 moved, int wheelsDown, bool pinched)
{
    const bool helpless =
        wheelsDown == 0 || (kart.input.throttle != 0 && (wheelsDown < 3 || pinched));
    return helpless && length(moved) < kStuckSpeed * kTickSeconds;
}

} // namespace

void moveKarts(const StepContext& context)
{
    World& world = context.world;
    Movers movers;
    const bool onTheGrid = world.round.phase == Phase::Countdown;
    for (Seat seat{}; seat < world.endSeat(); ++seat) {
        if (Kart& kart = world.karts[seat]; kart.onTrack()) {
            auto& [body, wheelsDown] = movers.add(seat, kart.motion);
            body.velocity += kart.pushTicks > 0 ? kart.push.vector() : Vec3{};
            const Ground ground = castWheelRays(body, context.arena);
            earnBoost(kart, body, ground, context.tuning);
            body.boosted = kart.boostTicks > 0;
            applyDrivingForces(body, onTheGrid ? Input{} : extendHandbrakeTap(kart), ground,
                               context.tuning);
            wheelsDown = ground.touching();
        }
    }
    bumpKarts(context, movers);
    for (const Seat seat : movers.seats()) {
        Kart& kart = world.karts[seat];
        auto& [body, wheelsDown] = movers[seat];
        const bool pinched = moveAndSlide(body, context.arena, context.tuning);
        pivotAgainstWall(body, kart.input);
        const bool stuck = isStuck(kart, body.position - kart.position(), wheelsDown, pinched);
        kart.stuckTicks = stuck ? kart.stuckTicks + 1 : std::max(kart.stuckTicks - 2, 0);
        store(body, kart.motion);
        context.karts.add(seat, kart.motion.position);
    }
}

void shove(Kart& kart, Vec3 change)
{
    kart.motion.velocity = Fixed3::from(withinSpeedLimit(kart.motion.velocity.vector() + change));
}

void push(Kart& kart, Vec3 change, int32_t ticks)
{
    const Vec3 owed = kart.push.vector() * float(kart.pushTicks) + change;
    kart.push = Fixed3::from(withinSpeedLimit(owed * (1 / float(ticks))));
    kart.pushTicks = ticks;
}

} // namespace kb
