// Decides what is heard in each picture.
#pragma once

#include "app/audio/mixer.h"
#include "app/match/picture.h"
#include "app/view/camera.h"

namespace kb {

class Soundscape {
public:
    // The volume is from 0 to 1.
    void follow(const Picture& picture, const Viewpoint& viewpoint, float volume);
    void click() { m_mixer.play({Sound::Click, {}, 0.4F}); }

    bool isAudible() { return m_mixer.isOpen(); }

private:
    // The engine and the tyres of one of the nearest karts.
    struct Engine {
        Seat seat = NoSeat;
        float revs = 0;
        float squeal = 0;
    };

    void assignEngines(const Picture& picture, Vec3 listener);
    void hearEngine(size_t index, const Picture& picture);
    void hearChanges(Seat seat, const Picture& picture);
    void hearShots(const Picture& picture);
    void hear(const Event& event, const Picture& picture);
    void hearRound(const Picture& picture);

    Mixer m_mixer;
    std::array<Engine, Mixer::kLoops / 2> m_engines;
    std::array<Kart, kMaxSeats> m_karts; // as they were in the last picture
    std::array<int32_t, kMaxSeats> m_newestShots{};
    Time m_sinceWarning{};
    int m_count = 0;
};

} // namespace kb
