// What a picture gives to the ears and the hands.
#pragma once

#include "app/audio/soundscape.h"
#include "app/input/gamepads.h"
#include "app/settings/settings.h"

namespace kb {

class Feedback {
public:
    void click() { m_sound.click(); }

    void follow(const Picture& picture, const Viewpoint& viewpoint, const Preferences& player,
                const Gamepads& pads)
    {
        using namespace std::chrono_literals;
        m_sound.follow(picture, viewpoint, float(player.volume) / 100);
        if (!player.rumble || picture.own == NoSeat) {
            return;
        }
        for (const Event& event : picture.events) {
            const bool suffered = event.other == picture.own;
            if (event.kind == Event::Kind::Elimination && suffered) {
                pads.rumble(1, 600ms);
            } else if (event.kind == Event::Kind::Hit && suffered && event.amount > 0) {
                pads.rumble(0.3F + float(event.amount) / 70,
                            event.weapon == Weapon::Blaster ? 90ms : 280ms);
            } else if (event.kind == Event::Kind::Bump && (suffered || event.seat == picture.own)) {
                pads.rumble(float(event.amount) / 22, 140ms);
            }
        }
    }

private:
    Soundscape m_sound;
};

} // namespace kb
