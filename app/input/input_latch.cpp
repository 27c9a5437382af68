#include "app/input/input_latch.h"

#include <utility>

namespace kb {
namespace {

constexpr float kPressed = 0.4F; // of a trigger or stick that is bound to what is only on or off

} // namespace

void InputLatch::noteTap(Control control)
{
    m_controls[size_t(control)].tapped = true;
    if (control == Control::Fire) {
        countPress(m_counters.firePresses);
    } else if (control == Control::Item) {
        countPress(m_counters.itemPresses);
    } else if (control == Control::Reset) {
        countPress(m_counters.resetPresses);
    }
}

void InputLatch::press(Control control)
{
    const std::scoped_lock lock(m_mutex);
    ++m_controls[size_t(control)].keys;
    noteTap(control);
}

void InputLatch::release(Control control)
{
    const std::scoped_lock lock(m_mutex);
    int& keys = m_controls[size_t(control)].keys;
    keys = std::max(keys - 1, 0);
}

void InputLatch::releaseKeys()
{
    const std::scoped_lock lock(m_mutex);
    for (State& state : m_controls) {
        state = {.pad = state.pad};
    }
}

void InputLatch::setPad(const Amounts& amounts)
{
    const std::scoped_lock lock(m_mutex);
    for (const ControlInfo& info : kControls) {
        const float amount = amounts[size_t(info.control)];
        const float before = std::exchange(m_controls[size_t(info.control)].pad, amount);
        if (info.control >= Control::Handbrake && before < kPressed && amount >= kPressed) {
            noteTap(info.control);
        }
    }
}

bool InputLatch::isHeld(Control control)
{
    const std::scoped_lock lock(m_mutex);
    return m_controls[size_t(control)].keys > 0 || m_controls[size_t(control)].pad >= kPressed;
}

Input InputLatch::take()
{
    const std::scoped_lock lock(m_mutex);
    const auto amountOf = [&](Control control) {
        State& state = m_controls[size_t(control)];
        return std::exchange(state.tapped, false) || state.keys > 0 ? 1 : state.pad;
    };
    Input input = m_counters;
    input.steer = rounded((amountOf(Control::Right) - amountOf(Control::Left)) * Input::kFullSteer);
    input.throttle =
        rounded((amountOf(Control::Throttle) - amountOf(Control::Brake)) * Input::kFullThrottle);
    input.handbrake = amountOf(Control::Handbrake) >= kPressed;
    input.fire = amountOf(Control::Fire) >= kPressed;
    return input;
}

} // namespace kb
