// Bends a course away from what would hurt: rockets, missiles, mines, other karts and edges.
#pragma once

#include "bots/situation.h"

namespace kb {

// The rocket or missile that it has noticed coming for it, if any.
const Projectile* incomingShot(const Situation& now);

void dodge(const Projectile& shot, const Situation& now, Course& course);
// Round mines, and round any kart but the one that it means to hit.
void swerveRoundObstacles(const Situation& now, Seat prey, Course& course);
// Slows down in time for a wall, and sooner for a fall.
void keepOffEdges(const Situation& now, Course& course);

} // namespace kb
