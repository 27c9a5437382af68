// What stands and flies in the arena besides karts: pickups, flags and shots.
#pragma once

#include "app/view/scenery.h"

namespace kb {

void drawPads(const Scenery& scenery);
void drawFlags(const Scenery& scenery);
// Those of the frame before show which have just ended.
void drawShots(const Scenery& scenery, const std::vector<DrawnShot>& before);

} // namespace kb
