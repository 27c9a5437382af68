// What is printed on a key, in the layout that is active. Qt has no call for that.
#pragma once

#include "app/input/bindings.h"

#include <memory>

struct xkb_state;

namespace kb {

class KeyNames {
public:
    // Asks the window system for its layout, and takes the default one if it does not say.
    KeyNames();

    QString labelOf(KeyPosition key) const;

private:
    std::shared_ptr<xkb_state> m_state;
};

} // namespace kb
