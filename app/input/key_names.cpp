#include "app/input/key_names.h"

#include <QGuiApplication>
#include <QHash>

#include <xkbcommon/xkbcommon-x11.h>

namespace kb {

KeyNames::KeyNames()
{
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    const int32_t device = x11 ? xkb_x11_get_core_keyboard_device_id(x11->connection()) : -1;
    const std::shared_ptr<xkb_context> context(xkb_context_new(XKB_CONTEXT_NO_FLAGS),
                                               xkb_context_unref);
    if (!context) {
        return;
    }
    const std::shared_ptr<xkb_keymap> keymap(
        device < 0 ? xkb_keymap_new_from_names(context.get(), nullptr, XKB_KEYMAP_COMPILE_NO_FLAGS)
                   : xkb_x11_keymap_new_from_device(context.get(), x11->connection(), device,
                                                    XKB_KEYMAP_COMPILE_NO_FLAGS),
        xkb_keymap_unref);
    if (keymap) {
        m_state.reset(device < 0
                          ? xkb_state_new(keymap.get())
                          : xkb_x11_state_new_from_device(keymap.get(), x11->connection(), device),
                      xkb_state_unref);
    }
}

QString KeyNames::labelOf(KeyPosition key) const
{
    static const QHash<QString, QString> kLabels{
        {"space", "Space"}, {"Up", "↑"},          {"Down", "↓"},         {"Left", "←"},
        {"Right", "→"},     {"Shift_L", "Shift"}, {"Shift_R", "R Shift"}};
    const xkb_keycode_t code = key + kScanCodeOffset;
    const xkb_keysym_t* symbols = nullptr;
    if (!m_state || xkb_keymap_key_get_syms_by_level(xkb_state_get_keymap(m_state.get()), code,
                                                     xkb_state_key_get_layout(m_state.get(), code),
                                                     0, &symbols) < 1) {
        return "Key " + QString::number(key);
    }
    if (const char32_t letter = xkb_keysym_to_utf32(*symbols);
        letter > U' ' && QChar::isPrint(letter)) {
        return QString::fromUcs4(&letter, 1).toUpper();
    }
    std::array<char, 64> name{};
    xkb_keysym_get_name(*symbols, name.data(), name.size());
    return kLabels.value(name.data(), QString(name.data()).replace('_', ' '));
}

} // namespace kb
