#include "wire/sketch.h"

#include "wire/delta.h"

namespace kb {
namespace {

Fixed3 snapped(Fixed3 value, int32_t step)
{
    return {inSteps(value.x, step) * step, inSteps(value.y, step) * step,
            inSteps(value.z, step) * step};
}

} // namespace

int32_t inSteps(int32_t value, int32_t step)
{
    return int32_t((int64_t{value} + (value < 0 ? -step : step) / 2) / step);
}

Motion sketchOf(const Motion& motion)
{
    return {snapped(motion.position, kSketchPositionStep),
            snapped(motion.velocity, kSketchVelocityStep),
            inSteps(motion.heading, kSketchHeadingStep) * kSketchHeadingStep % kFullTurn};
}

Kart sketchOf(const Kart& kart)
{
    Kart sketch{.motion = sketchOf(kart.motion), .isSketch = true};
    const auto copy = [](const Field& /*field*/, auto& to, auto from) { to = from; };
    visitStanding(copy, sketch, kart);
    visitLooks(copy, sketch, kart);
    return sketch;
}

Kart coasted(const Kart& kart, int32_t ticks)
{
    Kart sketch = kart.isSketch ? kart : sketchOf(kart);
    visitStanding(agerBy(ticks), sketch);
    visitLooks(agerBy(ticks), sketch);
    for (const auto axis : {&Fixed3::x, &Fixed3::y, &Fixed3::z}) {
        int32_t& position = sketch.motion.position.*axis;
        position = std::clamp(position + sketch.motion.velocity.*axis * ticks / kTickRate,
                              -field::kMaxPosition, field::kMaxPosition);
    }
    return sketch;
}

} // namespace kb
