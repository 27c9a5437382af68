// Every sound of the game, computed from waves and noise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kb {

inline constexpr int kSampleRate = 22050;

enum class Sound : uint8_t {
    // These two loop.
    Engine,
    Squeal,
    Bullet,
    Rocket,
    Mine,
    Blast,
    Shockwave,
    Bump,
    Boost,
    Shield,
    Pickup,
    HitMarker,
    Hurt,
    Knockout,
    Warning,
    Count,
    Go,
    Flag,
    Fanfare,
    Click,
};

inline constexpr size_t kSoundCount = size_t(Sound::Click) + 1;
// How often the engine fires a second, at a pitch of 1.
inline constexpr float kEngineNote = 70;

// One channel.
std::vector<int16_t> synthesise(Sound sound);

} // namespace kb
