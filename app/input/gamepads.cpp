#include "app/input/gamepads.h"

#include <QGuiApplication>

#include <SDL.h>

namespace kb {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 4ms;
constexpr auto kIdleInterval = 250ms; // with no pad
constexpr auto kFirstRepeat = 400ms;
constexpr auto kRepeatInterval = 110ms;
constexpr float kDeadZone = 0.14F;
constexpr float kFullTravel = 0.95F; // worn sticks do not reach their rims
constexpr float kPushed = 0.55F;

constexpr auto kGestures = std::to_array<std::pair<PadInput, Gesture>>({
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_DPAD_UP}, Gesture::Up},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, Gesture::Down},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_DPAD_LEFT}, Gesture::Left},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}, Gesture::Right},
    {{PadInput::AxisDown, SDL_CONTROLLER_AXIS_LEFTY}, Gesture::Up},
    {{PadInput::AxisUp, SDL_CONTROLLER_AXIS_LEFTY}, Gesture::Down},
    {{PadInput::AxisDown, SDL_CONTROLLER_AXIS_LEFTX}, Gesture::Left},
    {{PadInput::AxisUp, SDL_CONTROLLER_AXIS_LEFTX}, Gesture::Right},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_A}, Gesture::Accept},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_B}, Gesture::Back},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_START}, Gesture::Menu},
    {{PadInput::Button, SDL_CONTROLLER_BUTTON_BACK}, Gesture::Ready},
});

bool appHasFocus()
{
    return QGuiApplication::applicationState() == Qt::ApplicationActive;
}

} // namespace

struct Gamepads::Pad {
    float& amountOf(PadInput input) { return amounts[{input.kind, input.index}]; }

    std::shared_ptr<SDL_GameController> device;
    std::map<std::pair<int, int>, float> amounts;
};

Gamepads::Gamepads(const Bindings& bindings) : m_bindings(bindings)
{
    // SDL has no window of its own here, and must leave the signals to us.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        return;
    }
    m_poll.setTimerType(Qt::PreciseTimer);
    connect(&m_poll, &QTimer::timeout, this, &Gamepads::poll);
    m_poll.start(0);
    connect(&m_repeat, &QTimer::timeout, this, [this] {
        m_repeat.setInterval(kRepeatInterval);
        emit gestured(m_repeated.second);
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, &Gamepads::feedLatch);
}

Gamepads::~Gamepads()
{
    m_pads.clear();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::setLatch(InputLatch* latch)
{
    if (InputLatch* old = std::exchange(m_latch, latch); old != latch) {
        if (old) {
            old->setPad({});
        }
        // The button that closed a menu must not fire too, but a held trigger still drives.
        for (auto& [id, pad] : m_pads) {
            std::erase_if(pad->amounts,
                          [](const auto& each) { return each.first.first == PadInput::Button; });
        }
        m_repeat.stop();
        feedLatch();
    }
}

void Gamepads::rumble(float strength, std::chrono::milliseconds duration) const
{
    if (const auto found = m_pads.find(m_lastUsed); found != m_pads.end()) {
        const auto motor = uint16_t(std::min(strength, 1.0F) * 0xffff);
        SDL_GameControllerRumble(found->second->device.get(), motor, motor / 2,
                                 uint32_t(duration.count()));
    }
}

void Gamepads::poll()
{
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        handle(event);
    }
    if (const auto interval = m_pads.empty() ? kIdleInterval : kPollInterval;
        interval != m_poll.intervalAsDuration()) {
        m_poll.setInterval(interval);
    }
}

void Gamepads::handle(const SDL_Event& event)
{
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        if (SDL_GameController* device = SDL_GameControllerOpen(event.cdevice.which)) {
            m_pads[SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(device))] =
                std::make_unique<Pad>(Pad{{device, SDL_GameControllerClose}, {}});
        }
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        m_pads.erase(event.cdevice.which);
        m_repeat.stop();
        feedLatch();
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
        move(event.cbutton.which, {PadInput::Button, event.cbutton.button}, event.cbutton.state);
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        const float travel = float(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
        move(event.caxis.which, {PadInput::AxisUp, event.caxis.axis},
             shareOf(travel, kDeadZone, kFullTravel));
        move(event.caxis.which, {PadInput::AxisDown, event.caxis.axis},
             shareOf(-travel, kDeadZone, kFullTravel));
    }
}

void Gamepads::move(int id, PadInput input, float amount)
{
    const auto pad = m_pads.find(id);
    if (pad == m_pads.end()) {
        return;
    }
    const bool pushed =
        std::exchange(pad->second->amountOf(input), amount) < kPushed && amount >= kPushed;
    feedLatch();
    if (amount < kPushed && input == m_repeated.first) {
        m_repeat.stop();
    }
    if (!pushed || !appHasFocus()) {
        return;
    }
    m_lastUsed = id;
    emit used();
    const auto* entry = std::ranges::find(kGestures, input, &std::pair<PadInput, Gesture>::first);
    const bool reserved = entry != kGestures.end() && entry->second >= Gesture::Menu;
    if (m_capturing && !reserved) {
        emit captured(input);
    } else if (entry != kGestures.end() && (!m_latch || reserved)) {
        if (entry->second < Gesture::Accept) {
            m_repeated = *entry;
            m_repeat.start(kFirstRepeat);
        }
        emit gestured(entry->second);
    }
}

void Gamepads::feedLatch()
{
    Amounts amounts{};
    for (const auto& [id, pad] : m_pads) {
        for (size_t control = 0; control < amounts.size() && appHasFocus(); ++control) {
            amounts[control] =
                std::max(amounts[control], pad->amountOf(m_bindings.all[control].pad));
        }
    }
    if (m_latch) {
        m_latch->setPad(amounts);
    }
}

} // namespace kb
