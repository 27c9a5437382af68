#include "net/room/input_queue.h"

namespace kb {

void InputQueue::receive(Tick first, std::span<const TickInput> inputs, int32_t repeated,
                         Tick lastStepped)
{
    const Tick last = first + (int32_t(inputs.size()) - 1);
    const std::optional<Tick> before = std::exchange(m_newest, last);
    if (before > last) {
        m_waiting.forgetAfter(last); // the client has set its clock back
    }
    Tick tick = first;
    for (const TickInput& input : inputs) {
        if (tick > lastStepped && tick - lastStepped <= kFurthestAhead) {
            m_waiting.claim(tick) = input;
        } else if (tick <= lastStepped && (tick - first >= repeated || tick > before)) {
            m_held = input; // too late for its tick, but the best guess for the next
            m_missingTicks = 0;
            m_underWay = true;
        }
        ++tick;
    }
}

InputQueue::Taken InputQueue::take(Tick tick)
{
    if (const TickInput* input = m_waiting.find(tick)) {
        m_held = *input;
        m_missingTicks = 0;
        m_underWay = true;
        return {m_held, false};
    }
    ++m_missingTicks;
    return {{standInFor(m_held.input, m_missingTicks), m_held.claim}, m_underWay};
}

void InputQueue::letGo()
{
    const Input released = m_held.input.released();
    *this = {};
    m_held.input = released;
}

} // namespace kb
