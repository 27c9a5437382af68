// The HUD's line about the reset: what a requested one is waiting for, or a hint for a trapped
// kart.
#pragma once

#include "app/match/picture.h"

namespace kb {

class ResetPrompt {
public:
    // Call once a frame. Empty if there is nothing to show.
    QString updateText(const Picture& picture, const QString& resetKey);

private:
    Vec3 m_anchor;
    Time m_confinedTime{}; // on the throttle, near m_anchor and not firing
};

} // namespace kb
