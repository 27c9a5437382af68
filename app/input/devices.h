// The keyboard and the pads together, and what to call their controls in a hint.
#pragma once

#include "app/input/gamepads.h"
#include "app/input/key_names.h"
#include "app/input/key_router.h"

namespace kb {

class Devices : public QObject {
    Q_OBJECT

public:
    explicit Devices(const Bindings& bindings)
        : keys(bindings),
          pads(bindings),
          m_bindings(bindings)
    {
        connect(&keys, &KeyRouter::used, this, [this] { m_usingPad = false; });
        connect(&pads, &Gamepads::used, this, [this] { m_usingPad = true; });
    }

    void setLatch(InputLatch* latch)
    {
        keys.setLatch(latch);
        pads.setLatch(latch);
    }

    void setCapturing(bool capturing)
    {
        keys.setCapturing(capturing);
        pads.setCapturing(capturing);
    }

    // Whichever was used last.
    bool usingPad() const { return m_usingPad; }
    QString hintFor(Control control) const
    {
        return m_usingPad ? labelOf(m_bindings[control].pad)
                          : names.labelOf(m_bindings[control].keys[0]);
    }

    KeyRouter keys;
    Gamepads pads;
    KeyNames names;

private:
    const Bindings& m_bindings;
    bool m_usingPad = false;
};

} // namespace kb
