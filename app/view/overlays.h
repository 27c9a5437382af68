// What the debugger and the workbench draw into the arena.
#pragma once

#include "app/view/sprites.h"
#include "handling/ghost.h"

namespace kb {

struct OverlayChoice {
    bool serverGhosts = false;    // each kart in the newest snapshot
    bool predictedGhosts = false; // each kart in the predicted present
    bool drawnGhosts = false;     // the hull of each kart as it is drawn
    bool hitSpheres = false;
    bool wheelRays = false;
    bool forces = false;     // on the followed kart
    std::array<Lap, 2> laps; // under presets A and B
};

inline constexpr Rgb kServerGhost = 0x35f07a;
inline constexpr Rgb kPredictedGhost = 0xff4fd8;
inline constexpr Rgb kDrawnGhost = 0xffffff;

class Overlays {
public:
    void draw(const Picture& picture, Instances& ghosts, Instances& rods);

    OverlayChoice choice;

private:
    struct Mark {
        Command hit;
        Time left;
    };

    std::vector<Mark> m_marks;
    Time m_lapTime{};
};

} // namespace kb
