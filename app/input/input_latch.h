// Holds what keys and pads did until a tick asks, so that a tap shorter than a tick still counts
// once. They and the ticks come on different threads.
#pragma once

#include "app/input/controls.h"
#include "bots/driver.h"

#include <mutex>

namespace kb {

class InputLatch : public Driver {
public:
    // Two keys may hold one control; it is let go with the last of them.
    void press(Control control);
    void release(Control control);
    void releaseKeys();
    void setPad(const Amounts& amounts);

    bool isHeld(Control control);
    Input take();
    Input drive(const Sight& /*sight*/) override { return take(); }

private:
    struct State {
        int keys = 0;
        float pad = 0;
        bool tapped = false;
    };

    void noteTap(Control control);

    std::mutex m_mutex;
    std::array<State, kControls.size()> m_controls{};
    Input m_counters;
};

} // namespace kb
