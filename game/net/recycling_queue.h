// A queue that keeps what leaves it, so that the memory of those values serves the next ones.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace kb {

template <class Value>
class RecyclingQueue {
public:
    // A place at the back. It may still hold an older value.
    Value& claim()
    {
        if (m_end == m_slots.size() && m_first > size()) {
            std::ranges::rotate(m_slots, begin());
            m_end -= std::exchange(m_first, 0);
        }
        return m_end++ < m_slots.size() ? back() : m_slots.emplace_back();
    }

    void pop()
    {
        if (++m_first == m_end) {
            clear();
        }
    }
    // For a value whose use may change the queue.
    void popInto(Value& value)
    {
        std::swap(value, *begin());
        pop();
    }
    void clear() { m_first = m_end = 0; }

    auto begin() { return m_slots.begin() + std::ptrdiff_t(m_first); }
    auto begin() const { return m_slots.begin() + std::ptrdiff_t(m_first); }
    auto end() { return m_slots.begin() + std::ptrdiff_t(m_end); }
    auto end() const { return m_slots.begin() + std::ptrdiff_t(m_end); }
    size_t size() const { return m_end - m_first; }
    bool empty() const { return m_first == m_end; }
    const Value& operator[](size_t index) const { return m_slots[m_first + index]; }
    const Value& front() const { return m_slots[m_first]; }
    Value& back() { return m_slots[m_end - 1]; }
    const Value& back() const { return m_slots[m_end - 1]; }

private:
    std::vector<Value> m_slots;
    size_t m_first = 0;
    size_t m_end = 0;
};

} // namespace kb
