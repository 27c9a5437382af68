// What a kart's hull does when it meets the arena or another hull.
#pragma once

#include "sim/body.h"
#include "tuning/tuning.h"

namespace kb {

// Makes this tick's move, sliding along whatever is in the way. True if the hull is pinched between
// opposite surfaces.
bool moveAndSlide(Body& body, const Arena& arena, const Tuning& tuning);

// After moveAndSlide: turns a slow kart, whose nose is pushing at a wall, the way that it steers.
void pivotAgainstWall(Body& body, const Input& input);

bool hullFits(Vec3 centre, const Arena& arena);

// Parts two karts that would touch during this tick's move, and gives their closing speed.
std::optional<float> bump(Body& a, Body& b, const Tuning& tuning);

} // namespace kb
