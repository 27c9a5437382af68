#include "support/sandbox.h"

#include "trace/referee.h"

#include <QString>

namespace kb {

std::string boxAt(Vec3 at, Vec3 size, float turnDegrees, const char* kind)
{
    return QString("[[%1]]\nat = [%2, %3, %4]\nsize = [%5, %6, %7]\nturn = %8\n")
        .arg(kind)
        .arg(at.x)
        .arg(at.y)
        .arg(at.z)
        .arg(size.x)
        .arg(size.y)
        .arg(size.z)
        .arg(turnDegrees)
        .toStdString();
}

std::string flatArena(float spawnsApart)
{
    return boxAt({0, -1, 0}, {900, 1, 900}) +
           QString("[[spawn]]\nat = [0, 0, %1]\ncopies = 2\n").arg(spawnsApart / 2).toStdString();
}

Tuning randomTuning(Random& random)
{
    Tuning tuning;
    for (size_t index = 0; index < kParameters.size(); ++index) {
        const Parameter& parameter = kParameters[index];
        const float share = std::clamp(random.between(-0.5F, 1.5F), 0.0F, 1.0F);
        if (!parameter.isLocal()) {
            tuning.values[index] =
                std::clamp(mix(parameter.min, parameter.max, share), parameter.min, parameter.max);
        }
    }
    return tuning;
}

Input randomInput(Random& random)
{
    return {random.below(2 * Input::kFullSteer + 1) - Input::kFullSteer,
            random.chance(0.8F) ? Input::kFullThrottle : -random.below(Input::kFullThrottle + 1),
            random.chance(0.2F),
            random.chance(0.5F),
            random.below(Input::kPressWrap),
            random.below(Input::kPressWrap)};
}

Sandbox::Sandbox(const std::string& arenaText, int seats)
    : arena(readArena(arenaText, "sandbox")),
      world(makeWorld(*arena, seats, 1)),
      inputs(seats)
{}

Kart& Sandbox::place(int seat, Vec3 ground, float heading, float speed)
{
    Kart& placed =
        kart(seat) = {.state = KartState::Driving, .health = rounded(tuning["rules.health"])};
    placed.motion.position = Fixed3::from(ground + kUp * kRideHeight);
    placed.motion.setHeading(heading);
    placed.motion.velocity = Fixed3::from(forwardOf(heading) * speed);
    return placed;
}

void Sandbox::tick()
{
    const World before = world;
    Events happened;
    step(world, inputs, std::exchange(commands, {}), *arena, tuning, happened);
    escapes += countEscapes(before, world, happened, *arena);
    events.insert(events.end(), happened.begin(), happened.end());
}

void Sandbox::run(float seconds)
{
    for (int32_t left = ticksIn(seconds); left > 0; --left) {
        tick();
    }
}

void Sandbox::drive(const Input& input, float seconds)
{
    inputs[0] = input;
    run(seconds);
}

float Sandbox::slideDegrees() const
{
    const Body now = body();
    return std::abs(angleOf(dot(now.velocity, now.right()), dot(now.velocity, now.forward))) /
           kDegree;
}

} // namespace kb
