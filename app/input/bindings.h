// Which keys and pad inputs drive. Keys are bound by position, so the same fingers work on every
// layout.
#pragma once

#include "app/input/controls.h"

#include <QString>

#include <optional>

namespace kb {

// Linux's code for a key, or 0 for none. X11 and Wayland add this to it.
using KeyPosition = uint32_t;
inline constexpr uint32_t kScanCodeOffset = 8;

// One of SDL's buttons, or one way of one of its axes.
struct PadInput {
    enum Kind : uint8_t { Button, AxisUp, AxisDown };

    Kind kind = Button;
    int index = -1;

    bool operator==(const PadInput&) const = default;
};

struct Bindings {
    struct Binding {
        std::array<KeyPosition, 2> keys{};
        PadInput pad;

        bool operator==(const Binding&) const = default;
    };

    Bindings();

    std::optional<Control> controlOf(KeyPosition key) const;
    // A control that had it gets this one's old input, so that none is left without.
    void bind(Control control, KeyPosition key);
    void bind(Control control, PadInput input);
    // Settings that predate Control::Reset may use its default key or button for another control.
    // That control keeps it, and the reset gets a free one.
    void resolveResetConflicts();

    const Binding& operator[](Control control) const { return all[size_t(control)]; }
    bool operator==(const Bindings&) const = default;

    std::array<Binding, kControls.size()> all;
};

// In SDL's words, such as "+righttrigger".
QString toText(PadInput input);
PadInput padInputFrom(const QString& text);

// What is printed on the pad.
QString labelOf(PadInput input);

} // namespace kb
