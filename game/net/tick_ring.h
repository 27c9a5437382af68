// A value for each of the last few ticks. The size is a power of two, so the wrap of ticks is safe.
#pragma once

#include "sim/tick.h"

#include <bit>
#include <vector>

namespace kb {

template <class Value, size_t Size>
class TickRing {
    static_assert(std::has_single_bit(Size));

public:
    // The slot for a tick. It still holds an older tick's value, whose memory can be used again.
    Value& claim(Tick tick)
    {
        Slot& slot = m_slots[tick.count % Size];
        slot.tick = tick;
        return slot.value;
    }

    const Value* find(Tick tick) const
    {
        const Slot& slot = m_slots[tick.count % Size];
        return slot.tick == tick ? &slot.value : nullptr;
    }
    Value* find(Tick tick)
    {
        Slot& slot = m_slots[tick.count % Size];
        return slot.tick == tick ? &slot.value : nullptr;
    }

    // For a tick that is known to be held.
    const Value& operator[](Tick tick) const { return m_slots[tick.count % Size].value; }

    void forgetAfter(Tick tick)
    {
        for (Slot& slot : m_slots) {
            if (slot.tick && *slot.tick > tick) {
                slot.tick.reset();
            }
        }
    }

private:
    struct Slot {
        std::optional<Tick> tick;
        Value value{};
    };
    std::vector<Slot> m_slots{Size};
};

} // namespace kb
