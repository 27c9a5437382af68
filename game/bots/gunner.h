// Aims the kart, fires the blaster, and picks the moment for each item.
#pragma once

#include "bots/situation.h"

namespace kb {

// Turns the course on to a foe: its prey if the way there is straight, or any that is nearly ahead.
void takeAim(const Situation& now, Seat prey, bool straightRun, Course& course);

bool hasBlasterShot(const Situation& now);

// An item that has been held too long is used on a thinner excuse, to make room for a better one.
bool isTimeForItem(const Situation& now, const Course& course, bool underFire, int heldTicks);

} // namespace kb
