#include "sim/step.h"

#include "sim/blaster.h"
#include "sim/fields.h"
#include "sim/items.h"
#include "sim/membership.h"
#include "sim/movement.h"
#include "sim/pickups.h"
#include "sim/projectiles.h"
#include "sim/rules.h"
#include "sim/spawning.h"

namespace kb {
namespace {

void runTimers(World& world)
{
    const auto run = []<class Value>(const Field& field, Value& value) {
        if constexpr (Is<Value, int32_t>) {
            if (field.change == Field::CountsDown && value > 0) {
                --value;
            }
        }
    };
    for (Kart& kart : world.karts) {
        visitStatus(run, kart);
    }
    for (PadState& pad : world.pads) {
        visitFields(run, pad);
    }
    visitFields(run, world.round);
}

void applyCommand(const StepContext& context, const Command& command)
{
    World& world = context.world;
    if (command.seat >= world.endSeat() || command.target >= world.endSeat()) {
        return;
    }
    switch (command.kind) {
    case Command::Kind::Join:
        join(context, command.seat, Team(std::min<int32_t>(command.serial - 1, SecondTeam)));
        break;
    case Command::Kind::Leave:
        leave(context, command.seat);
        break;
    case Command::Kind::BulletHit:
        landBullet(context, command);
        break;
    case Command::Kind::Start:
        beginCountdown(context);
        break;
    case Command::Kind::SetItems:
        switchItems(world, command.serial != 0);
        break;
    }
}

} // namespace

void step(World& world, std::span<const Input> inputs, std::span<const Command> commands,
          const Arena& arena, const Tuning& tuning, Events& events)
{
    BroadPhase karts;
    const StepContext context{world, arena, tuning, events, karts};
    ++world.tick;
    runTimers(world);
    fixTargetIfDue(world);
    for (const Command& command : commands) {
        applyCommand(context, command);
    }
    for (Seat seat{}; seat < world.endSeat(); ++seat) {
        world.karts[seat].input = inputs[seat];
    }
    moveKarts(context);
    flyProjectiles(context);
    fireBlasters(context);
    useItems(context);
    collectPickups(context);
    rescueKarts(context);
    spawnKarts(context);
    runRound(context);
}

} // namespace kb
