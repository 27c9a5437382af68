// In a crowd, a client gets only a sketch of a kart that cannot touch it: a coarse pose that
// coasts between updates, and what the scores and the picture need.
#pragma once

#include "sim/fields.h"

namespace kb {

inline constexpr int32_t kSketchPositionStep = 64;  // 1/16 m
inline constexpr int32_t kSketchVelocityStep = 512; // 1/2 m/s
inline constexpr int32_t kSketchHeadingStep = 512;  // 1/128 turn

inline bool isCrowd(const World& world)
{
    return world.endSeat() > kUsualMostKarts + kSpectatorSeats;
}

// What a sketch is never wrong about.
template <Is<Kart>... Karts>
void visitStanding(auto&& visit, Karts&... kart)
{
    using namespace field;
    visit(upTo("state", KartState::Out), kart.state...);
    visit(timer("stateTicks"), kart.stateTicks...);
    visit(upTo("life", kLifeWrap - 1), kart.life...);
    visit(ranged("team", NoTeam, SecondTeam), kart.team...);
    visit(upTo("kills", kMaxCount), kart.kills...);
    visit(upTo("deaths", kMaxCount), kart.deaths...);
    visit(ranged("score", -kMaxCount, kMaxCount), kart.score...);
    visit(upTo("deathHandicap", kMaxCount), kart.deathHandicap...);
    visitFields(visit, kart.result...);
}

// What it keeps up only while it is near enough to be made out.
template <Is<Kart>... Karts>
void visitLooks(auto&& visit, Karts&... kart)
{
    using namespace field;
    visit(upTo("health", 1000), kart.health...);
    visit(timer("protectionTicks"), kart.protectionTicks...);
    visit(timer("waveTicks"), kart.waveTicks...);
    visit(timer("boostTicks"), kart.boostTicks...);
}

// The nearest multiple of a step, counted in steps.
int32_t inSteps(int32_t value, int32_t step);

Motion sketchOf(const Motion& motion);
Kart sketchOf(const Kart& kart);

// What is made of a kart some ticks on, with no news of it. It is a sketch from then on.
Kart coasted(const Kart& kart, int32_t ticks);

} // namespace kb
