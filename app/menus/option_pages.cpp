// The settings, and rebinding the controls.

#include "app/menus/pages.h"

#include "app/hud/title.h"

namespace kb {

MenuPage Pages::optionsPage()
{
    constexpr int kVolumeStep = 10;
    MenuPage page{"Settings", {}, goTo(m_director.live() ? Menus::Paused : Menus::Title)};
    page.entries.push_back(
        {{MenuRow::Choice, "Volume", QString::number(chosen().volume) + "%"}, {}, [this](int step) {
             setterOf (&Preferences::volume)(
                 std::clamp(chosen().volume + step * kVolumeStep, 0, 100));
         }});
    QStringList qualities;
    std::ranges::transform(kQualityNames, std::back_inserter(qualities), asTitle);
    page.choice("Quality", qualities, int(chosen().quality), setterOf(&Preferences::quality));
    page.toggle("Full screen", chosen().fullScreen, setterOf(&Preferences::fullScreen));
    page.toggle("Camera shake", chosen().shake, setterOf(&Preferences::shake));
    page.toggle("Pad rumble", chosen().rumble, setterOf(&Preferences::rumble));
    page.button("Controls", goTo(Menus::Controls));
    page.button("Tuning workbench", [this] { emit workbenchChosen(); }, "F2");
    page.button("Back", page.back);
    return page;
}

void Pages::capture(std::optional<Control> control)
{
    m_capturing = control;
    m_director.devices().setCapturing(control.has_value());
}

MenuPage Pages::controlsPage()
{
    MenuPage page{"Controls", "Choose a line, then press its new key or button.",
                  [this] { m_capturing ? capture(std::nullopt) : m_menus.show(Menus::Options); }};
    for (const ControlInfo& info : kControls) {
        const Bindings::Binding& binding = chosen().bindings[info.control];
        QStringList keys;
        for (const KeyPosition key : binding.keys) {
            keys << (key != 0 ? QStringList(m_director.devices().names.labelOf(key))
                              : QStringList());
        }
        page.button(
            info.title, [this, control = info.control] { capture(control); },
            m_capturing == info.control ? "Press one…"
                                        : keys.join(", ") + "   ·   pad " + labelOf(binding.pad));
    }
    page.button("Reset them all", [this] { setterOf (&Preferences::bindings)(Bindings()); });
    page.button("Back", goTo(Menus::Options));
    return page;
}

} // namespace kb
