#include "app/audio/synthesis.h"

#include "arena/geometry.h"
#include "sim/random.h"

#include <array>

namespace kb {
namespace {

using Samples = std::vector<int16_t>;

// The wave is given the time in seconds. Loud parts are rounded off rather than clipped.
template <class Wave>
Samples sampled(float seconds, Wave wave)
{
    Samples samples(size_t(rounded(seconds * kSampleRate)));
    for (size_t index = 0; index < samples.size(); ++index) {
        samples[index] = int16_t(std::tanh(wave(float(index) / kSampleRate)) * 30000);
    }
    return samples;
}

// Begins and ends without a click.
template <class Wave>
Samples burst(float seconds, Wave wave)
{
    return sampled(seconds, [&](float time) {
        return wave(time) * shareOf(time, 0, 0.003F) * shareOf(time, seconds, seconds * 0.8F);
    });
}

float tone(float turns)
{
    return std::sin(2 * kPi * (turns - std::floor(turns)));
}

float fade(float time, float lag)
{
    return std::exp(-time / lag);
}

// A tone that glides from one frequency to another.
float glide(float time, float from, float to, float lag)
{
    return tone(to * time + (from - to) * lag * (1 - fade(time, lag)));
}

class Noise {
public:
    // With little above the frequency.
    float below(float frequency)
    {
        const float share = 1 - std::exp(-2 * kPi * frequency / kSampleRate);
        m_first = mix(m_first, m_random.between(-1, 1), share);
        m_second = mix(m_second, m_first, share);
        return m_second / std::sqrt(share);
    }

private:
    Random m_random;
    float m_first = 0;
    float m_second = 0;
};

// Semitones above middle C, one after another; each rings on under the next.
Samples tune(std::initializer_list<float> notes, float beat, float ring)
{
    return burst(beat * float(notes.size()) + 3 * ring, [&](float time) {
        float sum = 0;
        for (const float note : notes) {
            const float turns = 261.63F * std::exp2(note / 12) * time;
            sum += time < 0 ? 0
                            : (tone(turns) + 0.3F * tone(2 * turns) + 0.15F * tone(3 * turns)) *
                                  fade(time, ring) * 0.5F;
            time -= beat;
        }
        return sum;
    });
}

// Whole numbers of cycles, so that it loops. The half-speed note is a two-stroke's uneven beat.
Samples engine()
{
    Noise noise;
    return sampled(1, [&](float time) {
        const float turns = kEngineNote * time;
        float sum = 0.2F * tone(turns / 2);
        for (int harmonic = 1; harmonic <= 9; ++harmonic) {
            sum += 0.7F * tone(turns * float(harmonic) + 0.13F * float(harmonic * harmonic)) /
                   std::pow(float(harmonic), 1.15F);
        }
        return sum * (0.85F + 0.15F * tone(turns / 10)) +
               0.25F * noise.below(1200) * fade(std::fmod(turns, 1.0F), 0.25F);
    });
}

Samples squeal()
{
    Noise noise;
    return sampled(1, [&](float time) {
        return 0.4F * tone(1150 * time + 0.9F * tone(11 * time)) +
               0.22F * tone(1730 * time + 1.3F * tone(17 * time)) + 0.25F * noise.below(3500);
    });
}

} // namespace

std::vector<int16_t> synthesise(Sound sound)
{
    Noise noise;
    switch (sound) {
    case Sound::Engine:
        return engine();
    case Sound::Squeal:
        return squeal();
    case Sound::Bullet:
        return burst(0.16F, [&](float t) {
            return 0.9F * glide(t, 1500, 220, 0.035F) * fade(t, 0.05F) +
                   noise.below(5000) * fade(t, 0.012F);
        });
    case Sound::Rocket:
        return burst(0.7F, [&](float t) {
            return 1.6F * noise.below(600 + 2500 * fade(t, 0.2F)) * fade(t, 0.25F) +
                   glide(t, 240, 70, 0.05F) * fade(t, 0.08F);
        });
    case Sound::Mine:
        return burst(0.3F, [&](float t) {
            return glide(t, 300, 110, 0.02F) * fade(t, 0.04F) +
                   (t > 0.18F ? 0.3F * tone(1760 * t) : 0);
        });
    case Sound::Blast:
        return burst(1.3F, [&](float t) {
            return 4 * noise.below(140 + 2200 * fade(t, 0.09F)) * fade(t, 0.3F) +
                   1.5F * glide(t, 130, 38, 0.08F) * fade(t, 0.25F);
        });
    case Sound::Shockwave:
        return burst(0.9F, [&](float t) {
            return (1.6F * glide(t, 900, 50, 0.09F) * (1 + 0.4F * tone(28 * t)) +
                    noise.below(900)) *
                   fade(t, 0.25F);
        });
    case Sound::Bump:
        return burst(0.25F, [&](float t) {
            return 1.5F * glide(t, 170, 60, 0.03F) * fade(t, 0.06F) +
                   (noise.below(2500) + 0.3F * tone(610 * t)) * fade(t, 0.03F);
        });
    case Sound::Boost:
        return burst(0.8F, [&](float t) {
            return (1.3F * noise.below(500 + 3000 * t) + 0.3F * glide(t, 160, 700, 0.4F)) *
                   shareOf(t, 0, 0.06F) * fade(t, 0.35F);
        });
    case Sound::Shield:
        return burst(0.6F, [](float t) {
            return 0.4F * (glide(t, 300, 880, 0.12F) + glide(t, 304, 1325, 0.12F)) * fade(t, 0.25F);
        });
    case Sound::Pickup:
        return tune({12, 16, 19, 24}, 0.05F, 0.07F);
    case Sound::HitMarker:
        return tune({31}, 0.01F, 0.022F);
    case Sound::Hurt:
        return burst(0.2F, [&](float t) {
            return (tone(380 * t) * tone(97 * t) + 1.2F * noise.below(1500)) * fade(t, 0.045F);
        });
    case Sound::Knockout:
        return tune({19, 24, 31}, 0.07F, 0.12F);
    case Sound::Warning:
        return burst(0.1F, [](float t) { return 0.7F * tone(1320 * t) + 0.2F * tone(3960 * t); });
    case Sound::Count:
        return tune({9}, 0.05F, 0.1F);
    case Sound::Go:
        return tune({21, 21, 28}, 0.01F, 0.25F);
    case Sound::Flag:
        return tune({7, 12, 7, 14}, 0.09F, 0.1F);
    case Sound::Fanfare:
        return tune({0, 4, 7, 12, 7, 12, 16, 19}, 0.11F, 0.22F);
    case Sound::Click:
        break;
    }
    return tune({24}, 0.01F, 0.015F);
}

} // namespace kb
