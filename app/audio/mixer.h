// Plays sounds in space through OpenAL, from a pool of voices. Without a device it does nothing.
#pragma once

#include "app/audio/synthesis.h"
#include "arena/geometry.h"

#include <future>
#include <memory>

namespace kb {

class Mixer {
public:
    static constexpr size_t kLoops = 32;

    // The device is opened on another thread, as a sound server can take its time.
    Mixer();
    ~Mixer();

    struct Voice {
        Sound sound;
        std::optional<Vec3> place; // with none, it is in the listener's head
        float gain = 1;
        float pitch = 1;
    };

    bool isOpen();
    void listen(Vec3 place, Vec3 forward, float volume);
    // Unless it is too far off to be heard, when it would only take a voice from one that is near.
    void play(const Voice& voice);
    // It goes on until it is given no gain.
    void loop(size_t index, const Voice& voice);

private:
    struct Device;

    std::future<std::unique_ptr<Device>> m_opening;
    std::unique_ptr<Device> m_device;
    Vec3 m_listener;
};

} // namespace kb
