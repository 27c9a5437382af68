// What a player may change about a client while it runs.
#pragma once

#include "net/client/lane_choice.h"

namespace kb {

// All on in play. Turning one off shows what it buys.
struct Switches {
    bool prediction = true;
    bool reconciliation = true;
    bool interpolation = true;
    bool smoothing = true;
    bool lagCompensation = true;
};

struct ClientSettings {
    View view = View::Blend;
    Switches switches;
    Tuning local; // only its camera and net values count
    Inspect inspect;
    bool skew = false;                     // puts the engine force 1% off: a desync to practise on
    Transport transport = Transport::Auto; // read when it joins
};

} // namespace kb
