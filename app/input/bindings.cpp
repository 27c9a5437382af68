#include "app/input/bindings.h"

#include <QHash>

#include <SDL_gamecontroller.h>
#include <linux/input-event-codes.h>

#include <algorithm>
#include <span>

namespace kb {

Bindings::Bindings()
    : all{{
          {{KEY_W, KEY_UP}, {PadInput::AxisUp, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}},
          {{KEY_S, KEY_DOWN}, {PadInput::AxisUp, SDL_CONTROLLER_AXIS_TRIGGERLEFT}},
          {{KEY_A, KEY_LEFT}, {PadInput::AxisDown, SDL_CONTROLLER_AXIS_LEFTX}},
          {{KEY_D, KEY_RIGHT}, {PadInput::AxisUp, SDL_CONTROLLER_AXIS_LEFTX}},
          {{KEY_LEFTSHIFT, KEY_RIGHTSHIFT}, {PadInput::Button, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}},
          {{KEY_SPACE}, {PadInput::Button, SDL_CONTROLLER_BUTTON_A}},
          {{KEY_E}, {PadInput::Button, SDL_CONTROLLER_BUTTON_X}},
          {{KEY_Q}, {PadInput::Button, SDL_CONTROLLER_BUTTON_B}},
          {{KEY_R}, {PadInput::Button, SDL_CONTROLLER_BUTTON_Y}},
      }}
{}

std::optional<Control> Bindings::controlOf(KeyPosition key) const
{
    const auto* found = std::ranges::find_if(all, [&](const Binding& each) {
        return key != 0 && std::ranges::count(each.keys, key) > 0;
    });
    return found == all.end() ? std::nullopt : std::optional(Control(found - all.begin()));
}

void Bindings::bind(Control control, KeyPosition key)
{
    KeyPosition& first = all[size_t(control)].keys[0];
    const KeyPosition old = first;
    for (Binding& each : all) {
        std::ranges::replace(each.keys, key, old);
    }
    first = key;
}

void Bindings::bind(Control control, PadInput input)
{
    const PadInput old = all[size_t(control)].pad;
    for (Binding& each : all) {
        each.pad = each.pad == input ? old : each.pad;
    }
    all[size_t(control)].pad = input;
}

void Bindings::resolveResetConflicts()
{
    static_assert(size_t(Control::Reset) + 1 == kControls.size());
    const std::span others = std::span(all).first(size_t(Control::Reset));
    Binding& reset = all[size_t(Control::Reset)];

    // Each list is longer than the other controls can use up.
    for (const KeyPosition key : {KEY_F, KEY_G, KEY_C, KEY_V, KEY_X, KEY_Z, KEY_B, KEY_N, KEY_M,
                                  KEY_H, KEY_J, KEY_K, KEY_L, KEY_U, KEY_I, KEY_O, KEY_Y}) {
        if (controlOf(reset.keys[0]) != Control::Reset) {
            reset.keys[0] = key;
        }
    }
    for (const int button :
         {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_CONTROLLER_BUTTON_RIGHTSTICK,
          SDL_CONTROLLER_BUTTON_LEFTSTICK, SDL_CONTROLLER_BUTTON_DPAD_UP,
          SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_LEFT,
          SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_B}) {
        if (std::ranges::contains(others, reset.pad, &Binding::pad)) {
            reset.pad = {PadInput::Button, button};
        }
    }
}

QString toText(PadInput input)
{
    if (input.kind == PadInput::Button) {
        return SDL_GameControllerGetStringForButton(SDL_GameControllerButton(input.index));
    }
    return (input.kind == PadInput::AxisUp ? "+" : "-") +
           QString(SDL_GameControllerGetStringForAxis(SDL_GameControllerAxis(input.index)));
}

PadInput padInputFrom(const QString& text)
{
    if (!text.startsWith('+') && !text.startsWith('-')) {
        return {PadInput::Button, SDL_GameControllerGetButtonFromString(qPrintable(text))};
    }
    return {text.startsWith('+') ? PadInput::AxisUp : PadInput::AxisDown,
            SDL_GameControllerGetAxisFromString(qPrintable(text))};
}

QString labelOf(PadInput input)
{
    static const QHash<QString, QString> kLabels{
        {"+righttrigger", "RT"},  {"+lefttrigger", "LT"},   {"leftshoulder", "LB"},
        {"rightshoulder", "RB"},  {"leftstick", "L3"},      {"rightstick", "R3"},
        {"-leftx", "Stick ←"},    {"+leftx", "Stick →"},    {"-lefty", "Stick ↑"},
        {"+lefty", "Stick ↓"},    {"-rightx", "R stick ←"}, {"+rightx", "R stick →"},
        {"-righty", "R stick ↑"}, {"+righty", "R stick ↓"}, {"dpleft", "Pad ←"},
        {"dpright", "Pad →"},     {"dpup", "Pad ↑"},        {"dpdown", "Pad ↓"}};
    return kLabels.value(toText(input), toText(input).toUpper());
}

} // namespace kb
