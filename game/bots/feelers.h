// Finds open ground ahead of a kart with a few rays, for where there is no nav mesh.
#pragma once

#include "sim/body.h"

namespace kb {

// Metres that the hull could go in a level direction, up to a limit. A ramp is open ground, and
// so is a drop that has ground below it.
float roomAhead(const Arena& arena, const Body& body, Vec3 direction, float limit);

// The heading nearest to the goal that has room.
float openHeading(const Arena& arena, const Body& body, Vec3 goal);

} // namespace kb
