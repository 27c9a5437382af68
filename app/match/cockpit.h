// The player's hands: whether keys and pads drive the kart, move the camera or work the menus, and
// what the HUD should say of them.
#pragma once

#include "app/hud/words.h"
#include "app/input/devices.h"
#include "app/menus/menus.h"
#include "app/settings/settings.h"

namespace kb {

class Cockpit {
public:
    explicit Cockpit(Settings& settings) : devices(settings.get().bindings), m_settings(settings) {}

    void route(Menus::Page page, const Picture& picture);
    // The controls are shown for the first of such time that a player ever has.
    void noteDriving(Time elapsed);
    Hints hints(Menus::Page page) const;

    // Before the devices, which let go of them as they end.
    const std::shared_ptr<InputLatch> driving = std::make_shared<InputLatch>();
    InputLatch flying; // the free camera, and whom to watch
    Devices devices;

private:
    Settings& m_settings;
    Time m_driven{};
};

} // namespace kb
