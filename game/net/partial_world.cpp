#include "net/partial_world.h"

#include "wire/sketch.h"

namespace kb {
namespace {

constexpr float kTouchSlack = 0.5F; // metres
constexpr float kSurgeSpeed = 15;   // m/s by which a kart may have been faster than at either end

// Whether a kart's own stretch hangs on something that the client lacks. Spawn points and items are
// drawn with regard to every kart.
bool isInDoubt(const Kart& from, const Kart& to, const Kart& simulated, int32_t ticks)
{
    return from.isSketch || to.isSketch || from.life != to.life || from.life != simulated.life ||
           from.spawnPoint != to.spawnPoint || from.spawnPoint != simulated.spawnPoint ||
           (from.state == KartState::Waiting && from.stateTicks <= ticks);
}

// Whatever blew up may have met, been steered by, or come from a kart that is only a sketch.
Seat doubtedBy(const Event& event)
{
    const bool blast = event.kind == Event::Kind::Hit && event.weapon != Weapon::Blaster &&
                       event.weapon != Weapon::Ram;
    return blast ? event.other : event.kind == Event::Kind::Pickup ? event.seat : NoSeat;
}

float rangeOf(const Kart& from, const Kart& to, int32_t ticks)
{
    const float speed =
        std::max(length(from.motion.velocity.vector()), length(to.motion.velocity.vector()));
    return kHullRadius + kTouchSlack + (from.isSketch || to.isSketch ? kMaxCoarseError : 0) +
           (speed + kSurgeSpeed) * float(ticks) * kTickSeconds / 2;
}

// Every contact restarts a kart's touch timer, so an old timer rules all contacts out.
bool mayHaveTouchedAnyKart(const Kart& kart, int32_t tickCount)
{
    return kart.touchTicks > kMemoryTicks - tickCount;
}

// At any time each kart is within half of the stretch of one of its ends.
bool mayHaveMet(const Retelling& retelling, Seat one, Seat other)
{
    const auto& [from, to] = std::tie(retelling.from.karts, retelling.to.karts);
    const Kart& simulated = retelling.simulated.karts[one];
    const int32_t ticks = retelling.to.tick - retelling.from.tick;
    if (!mayHaveTouchedAnyKart(to[one], ticks) && !mayHaveTouchedAnyKart(simulated, ticks)) {
        return false;
    }
    if (to[one].touchedBy == other || simulated.touchedBy == other) {
        return true;
    }
    // A kart that spawned or left has only one end on the track, if that.
    const bool isSameLife =
        from[other].life == to[other].life && from[other].onTrack() == to[other].onTrack();
    if (isSameLife && !to[other].onTrack()) {
        return false;
    }
    const int32_t rangeTicks = isSameLife ? ticks : 2 * ticks;
    const float range =
        rangeOf(from[one], to[one], rangeTicks) + rangeOf(from[other], to[other], rangeTicks);
    return distance(from[one].position(), from[other].position()) < range ||
           distance(to[one].position(), to[other].position()) < range;
}

} // namespace

void stepKnown(World& world, std::span<const Input> inputs, std::span<const Command> commands,
               const Arena& arena, const Tuning& tuning, Events& events)
{
    constexpr int32_t kNever = field::kMaxCount;
    if (!isCrowd(world)) {
        step(world, inputs, commands, arena, tuning, events);
        return;
    }
    std::array<Kart, kMaxSeats> sketches;
    SeatSet sketched;
    for (Seat seat{}; seat < world.endSeat(); ++seat) {
        if (Kart& kart = world.karts[seat]; kart.isSketch) {
            sketched.add(seat);
            sketches[seat] = coasted(kart, 1);
            kart.state = kart.onTrack() ? KartState::Waiting : kart.state;
            kart.stateTicks = kNever;
        }
    }
    step(world, inputs, commands, arena, tuning, events);
    for (const Seat seat : sketched) {
        world.karts[seat] = sketches[seat];
    }
}

SeatSet shelteredKarts(const Retelling& retelling)
{
    const auto& [from, to, simulated, told, simulatedEvents, commands] = retelling;
    if (from.round.phase != to.round.phase || from.round.phase != simulated.round.phase ||
        from.round.number != to.round.number || from.round.number != simulated.round.number) {
        return {};
    }
    SeatSet doubted;
    std::vector<Seat> spreading;
    const auto doubt = [&](Seat seat) {
        if (seat != NoSeat && seat < from.endSeat() && !doubted.has(seat)) {
            doubted.add(seat);
            spreading.push_back(seat);
        }
    };
    for (Seat seat{}; seat < from.endSeat(); ++seat) {
        if (isInDoubt(from.karts[seat], to.karts[seat], simulated.karts[seat],
                      to.tick - from.tick)) {
            doubt(seat);
        }
    }
    for (const std::span<const Event> events : {told, simulatedEvents}) {
        for (const Event& event : events) {
            doubt(event.tick > from.tick && event.tick <= to.tick ? doubtedBy(event) : NoSeat);
        }
    }
    // A bullet that was not there at the start is known only as well as the kart that fired it.
    std::vector<Command> unseenHits;
    std::ranges::copy_if(commands, std::back_inserter(unseenHits), [&](const Command& hit) {
        return hit.kind == Command::Kind::BulletHit &&
               std::ranges::none_of(retelling.from.projectiles, [&](const Projectile& each) {
                   return each.is(hit.seat, hit.serial);
               });
    });
    SeatSet sheltered;
    while (!spreading.empty()) {
        const Seat source = spreading.back();
        spreading.pop_back();
        for (const Command& hit : unseenHits) {
            doubt(hit.seat == source ? hit.target : NoSeat);
        }
        for (Seat seat{}; seat < from.endSeat(); ++seat) {
            doubt(!doubted.has(seat) && mayHaveMet(retelling, seat, source) ? seat : NoSeat);
        }
    }
    for (Seat seat{}; seat < from.endSeat(); ++seat) {
        if (!doubted.has(seat)) {
            sheltered.add(seat);
        }
    }
    return sheltered;
}

} // namespace kb
