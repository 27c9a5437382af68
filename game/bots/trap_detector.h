// Detects that a bot's kart is where it cannot drive out, such as a pit, and needs a reset.
#pragma once

#include "bots/situation.h"

namespace kb {

class TrapDetector {
public:
    // Call once for each decision. False while the kart is under attack.
    bool detectTrap(const Situation& now, bool isGoalReachable);

private:
    Vec3 m_anchor; // where m_blockedTicks began
    int m_blockedTicks = 0;
    bool m_isTrapped = false;
};

// Stops the kart, holds fire, and requests the reset.
void requestReset(const Situation& now, Input& input);

} // namespace kb
