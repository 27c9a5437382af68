#include "app/audio/mixer.h"

#include <QByteArray>

#include <AL/al.h>
#include <AL/alc.h>
#include <alsa/asoundlib.h>

#include <array>

namespace kb {
namespace {

constexpr size_t kShots = 32;
constexpr float kFullGainDistance = 9; // metres
constexpr float kFaintest = 0.035F;

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): ALSA sets the form
void ignoreComplaint(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                     const char* /*format*/, ...)
{}

void shape(ALuint source, const Mixer::Voice& voice)
{
    const Vec3 place = voice.place.value_or(Vec3{});
    alSourcei(source, AL_SOURCE_RELATIVE, voice.place ? AL_FALSE : AL_TRUE);
    alSource3f(source, AL_POSITION, place.x, place.y, place.z);
    alSourcef(source, AL_GAIN, voice.gain);
    alSourcef(source, AL_PITCH, voice.pitch);
}

} // namespace

struct Mixer::Device {
    static std::unique_ptr<Device> open()
    {
        auto opened = std::make_unique<Device>();
        opened->device = alcOpenDevice(nullptr);
        opened->context = opened->device ? alcCreateContext(opened->device, nullptr) : nullptr;
        if (!opened->context || alcMakeContextCurrent(opened->context) == ALC_FALSE) {
            return nullptr;
        }
        alGenBuffers(kSoundCount, opened->buffers.data());
        for (size_t sound = 0; sound < kSoundCount; ++sound) {
            const std::vector<int16_t> samples = synthesise(Sound(sound));
            alBufferData(opened->buffers[sound], AL_FORMAT_MONO16, samples.data(),
                         ALsizei(samples.size() * sizeof samples[0]), kSampleRate);
        }
        alGenSources(ALsizei(opened->sources.size()), opened->sources.data());
        for (const ALuint source : opened->sources) {
            alSourcef(source, AL_REFERENCE_DISTANCE, kFullGainDistance);
        }
        return opened;
    }

    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    ~Device()
    {
        if (context) {
            alDeleteSources(ALsizei(sources.size()), sources.data());
            alDeleteBuffers(kSoundCount, buffers.data());
            alcMakeContextCurrent(nullptr);
            alcDestroyContext(context);
        }
        if (device) {
            alcCloseDevice(device);
        }
    }

    void start(ALuint source, const Voice& voice, bool looping) const
    {
        alSourceStop(source);
        alSourcei(source, AL_BUFFER, ALint(buffers[size_t(voice.sound)]));
        alSourcei(source, AL_LOOPING, looping ? AL_TRUE : AL_FALSE);
        shape(source, voice);
        alSourcePlay(source);
    }

    ALCdevice* device = nullptr;
    ALCcontext* context = nullptr;
    std::array<ALuint, kSoundCount> buffers{};
    std::array<ALuint, kLoops + kShots> sources{};
    std::array<bool, kLoops> running{};
    size_t nextShot = 0;
};

Mixer::Mixer()
{
    // Having no device is no fault, so OpenAL's and ALSA's complaints about it are off unless asked
    // for.
    if (qEnvironmentVariableIntValue("ALSOFT_LOGLEVEL") == 0) {
        qputenv("ALSOFT_LOGLEVEL", "0");
        snd_lib_error_set_handler(ignoreComplaint);
    }
    m_opening = std::async(std::launch::async, Device::open);
}

Mixer::~Mixer() = default;

bool Mixer::isOpen()
{
    if (m_opening.valid() &&
        m_opening.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        m_device = m_opening.get();
    }
    return m_device != nullptr;
}

void Mixer::listen(Vec3 place, Vec3 forward, float volume)
{
    m_listener = place;
    if (isOpen()) {
        const std::array orientation{forward.x, forward.y, forward.z, kUp.x, kUp.y, kUp.z};
        alListener3f(AL_POSITION, place.x, place.y, place.z);
        alListenerfv(AL_ORIENTATION, orientation.data());
        alListenerf(AL_GAIN, volume * volume); // nearer to how loud it seems
    }
}

// With every voice in use, the oldest gives way.
void Mixer::play(const Voice& voice)
{
    if (voice.place &&
        voice.gain * kFullGainDistance < kFaintest * distance(*voice.place, m_listener)) {
        return;
    }
    for (size_t tried = 1; m_device && tried <= kShots + 1; ++tried) {
        const ALuint source = m_device->sources[kLoops + m_device->nextShot++ % kShots];
        ALint state = 0;
        alGetSourcei(source, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING || tried > kShots) {
            m_device->start(source, voice, false);
            return;
        }
    }
}

void Mixer::loop(size_t index, const Voice& voice)
{
    if (!m_device) {
        return;
    }
    const ALuint source = m_device->sources[index];
    const bool wanted = voice.gain > 0.002F;
    const bool running = std::exchange(m_device->running[index], wanted);
    if (wanted && running) {
        shape(source, voice);
    } else if (wanted) {
        m_device->start(source, voice, true);
    } else if (running) {
        alSourceStop(source);
    }
}

} // namespace kb
