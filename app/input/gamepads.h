// Every connected pad, through SDL, as if they were one. They may come and go at any time.
#pragma once

#include "app/input/bindings.h"
#include "app/input/input_latch.h"

#include <QTimer>

#include <map>

union SDL_Event;

namespace kb {

class Gamepads : public QObject {
    Q_OBJECT

public:
    explicit Gamepads(const Bindings& bindings);
    ~Gamepads() override;

    // None in menus.
    void setLatch(InputLatch* latch);
    // While on, an input that could be bound is only reported.
    void setCapturing(bool capturing) { m_capturing = capturing; }
    // From 0 to 1, on the pad that was last used.
    void rumble(float strength, std::chrono::milliseconds duration) const;

signals:
    void used();
    void gestured(kb::Gesture gesture);
    void captured(kb::PadInput input);

private:
    struct Pad;

    void poll();
    void handle(const SDL_Event& event);
    void move(int id, PadInput input, float amount);
    void feedLatch();

    const Bindings& m_bindings;
    InputLatch* m_latch = nullptr;
    bool m_capturing = false;
    std::map<int, std::unique_ptr<Pad>> m_pads; // by SDL's instance id
    int m_lastUsed = -1;
    QTimer m_poll;
    QTimer m_repeat;
    std::pair<PadInput, Gesture> m_repeated;
};

} // namespace kb
