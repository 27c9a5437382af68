// A set of seats, which is walked in their order.
#pragma once

#include "sim/world.h"

#include <bit>

namespace kb {

class SeatSet {
public:
    SeatSet() = default;

    void add(Seat seat) { m_words[size_t(seat) / kWordBits] |= bitOf(seat); }
    bool has(Seat seat) const { return (m_words[size_t(seat) / kWordBits] & bitOf(seat)) != 0; }
    bool empty() const { return (m_words[0] | m_words[1]) == 0; }

    SeatSet operator|(SeatSet other) const
    {
        return {m_words[0] | other.m_words[0], m_words[1] | other.m_words[1]};
    }
    SeatSet operator&(SeatSet other) const
    {
        return {m_words[0] & other.m_words[0], m_words[1] & other.m_words[1]};
    }
    bool operator==(const SeatSet& other) const
    {
        return m_words[0] == other.m_words[0] && m_words[1] == other.m_words[1];
    }

    // A set is its own iterator: it gives its first seat, and moves on by dropping it.
    SeatSet begin() const { return *this; }
    static SeatSet end() { return {}; }
    Seat operator*() const
    {
        return Seat(m_words[0] != 0 ? std::countr_zero(m_words[0])
                                    : kWordBits + std::countr_zero(m_words[1]));
    }
    void operator++()
    {
        m_words[1] &= m_words[1] - uint64_t(m_words[0] == 0);
        m_words[0] &= m_words[0] - 1;
    }

private:
    static constexpr int kWordBits = 64;
    static_assert(kMaxSeats <= 2 * kWordBits);

    SeatSet(uint64_t low, uint64_t high) : m_words{low, high} {}
    static uint64_t bitOf(Seat seat) { return uint64_t{1} << (size_t(seat) % kWordBits); }

    std::array<uint64_t, 2> m_words{};
};

} // namespace kb
