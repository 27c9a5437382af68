// Sends the driving keys to the latch from anywhere in the application. Routed once here, a key
// pressed over the arena and released over a slider is still let go, and never moves the slider.
#pragma once

#include "app/input/bindings.h"
#include "app/input/input_latch.h"

#include <QHash>
#include <QObject>
#include <QSet>

namespace kb {

class KeyRouter : public QObject {
    Q_OBJECT

public:
    explicit KeyRouter(const Bindings& bindings);

    // None in menus, where the same keys type and choose.
    void setLatch(InputLatch* latch);
    // While on, a key that could be bound is only reported.
    void setCapturing(bool capturing) { m_capturing = capturing; }

signals:
    void used();
    void captured(kb::KeyPosition key);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void letGo();

    const Bindings& m_bindings;
    InputLatch* m_latch = nullptr;
    QHash<KeyPosition, Control> m_down;
    QSet<KeyPosition> m_outlived; // still down, though their latch has gone
    bool m_capturing = false;
};

} // namespace kb
