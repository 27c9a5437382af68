#include "app/match/cockpit.h"

namespace kb {
namespace {

constexpr Time kCardTime{14};

} // namespace

void Cockpit::route(Menus::Page page, const Picture& picture)
{
    if (page == Menus::Playing && picture.followed == picture.own) {
        devices.setLatch(driving.get());
    } else {
        devices.setLatch(page == Menus::Playing || page == Menus::Watching ? &flying : nullptr);
    }
}

void Cockpit::noteDriving(Time elapsed)
{
    m_driven += elapsed;
    if (m_driven > kCardTime && !m_settings.get().hasSeenControls) {
        m_settings.change([](Preferences& all) { all.hasSeenControls = true; });
    }
}

Hints Cockpit::hints(Menus::Page page) const
{
    const bool pad = devices.usingPad();
    Hints hints{.ready = pad ? "Back" : "Enter",
                .menu = pad ? "Start" : "Esc",
                .showsCard = m_driven > Time{} && !m_settings.get().hasSeenControls,
                .chatting = page == Menus::Chatting};
    for (const ControlInfo& info : kControls) {
        hints.controls << devices.hintFor(info.control);
    }
    return hints;
}

} // namespace kb
