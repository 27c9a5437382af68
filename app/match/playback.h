// Plays a recording: a place in it, a speed, and whose kart to follow.
#pragma once

#include "app/match/picture.h"
#include "trace/recording/recording.h"

namespace kb {

// Whatever reads the recording may throw InputError.
class Playback {
public:
    explicit Playback(std::unique_ptr<Recording> recording);

    void update(Picture& picture, Time now);

    void seek(Tick tick);
    void setPlaying(bool playing);

    // Pauses where the states first differed, following that player.
    void examine(const Correction& correction);

    const Recording& recording() const { return *m_recording; }
    const TraceLog& log() const { return m_log; }
    Tick position() const { return m_position.tick; }
    bool isPlaying() const { return m_playing; }

    double speed = 1;
    Seat followed; // NoSeat for a free camera

private:
    std::unique_ptr<Recording> m_recording;
    TraceLog m_log;
    Moment m_position;
    bool m_playing = true;
    std::optional<Time> m_lastUpdate;
    std::optional<Correction> m_examined;
};

} // namespace kb
