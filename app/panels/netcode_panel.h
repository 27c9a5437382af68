// Switches and sliders for this client's netcode, and what the debugger draws into the arena.
#pragma once

#include "app/match/director.h"

namespace kb {

class NetcodePanel : public QWidget {
public:
    NetcodePanel(Director& director, OverlayChoice& overlays);
};

} // namespace kb
