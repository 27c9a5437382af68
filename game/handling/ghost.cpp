#include "handling/ghost.h"

#include "sim/boost.h"
#include "sim/step.h"

namespace kb {

Lap replayLap(const Lap& lap, const Arena& arena, const Tuning& tuning)
{
    World world = makeWorld(arena, 1, 1);
    world.round = {.phase = Phase::WarmUp, .items = 0};
    Kart& ghost = world.karts[0];
    Events events;
    Lap replayed;
    const Kart* before = nullptr;
    for (const Kart& original : lap) {
        if (!before || !before->onTrack() || !original.onTrack() || before->life != original.life) {
            ghost = {.motion = original.motion,
                     .state = original.onTrack() ? KartState::Driving : KartState::Out,
                     .life = original.life,
                     .health = 1,
                     .boostTicks = original.boostTicks,
                     .driftTicks = original.driftTicks,
                     .driftWindowTicks = original.driftWindowTicks};
        } else {
            const Input driving{original.input.steer, original.input.throttle,
                                original.input.handbrake};
            step(world, {&driving, 1}, {}, arena, tuning, events);
            if (before->item == Item::Boost && original.item != Item::Boost) {
                boostFor(ghost, tuning["boost.item_time"]);
            }
        }
        replayed.push_back(ghost);
        before = &original;
    }
    return replayed;
}

} // namespace kb
