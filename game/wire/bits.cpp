#include "wire/bits.h"

#include <algorithm>

namespace kb {
namespace {

uint64_t lowBits(uint64_t value, int count)
{
    return value & ((uint64_t{1} << count) - 1);
}

} // namespace

// The least significant bit comes first, in values and in bytes.
void BitWriter::bits(uint32_t value, int count)
{
    assert(lowBits(value, count) == value);
    uint64_t rest = value;
    if (m_free > 0) {
        m_out.back() |= uint8_t(rest << (8 - m_free));
        rest >>= m_free;
    }
    for (m_free -= count; m_free < 0; m_free += 8, rest >>= 8U) {
        m_out.push_back(uint8_t(rest));
    }
}

void BitWriter::count(uint32_t value, int usualBits)
{
    uint64_t rest = value;
    int width = usualBits;
    while (width < 32 && rest >= uint64_t{1} << width) {
        rest -= uint64_t{1} << width++;
        bits(1, 1);
    }
    bits(0, 1);
    bits(uint32_t(rest), width);
}

void BitReader::bits(uint32_t& value, int count)
{
    value = 0;
    require(size_t(count) <= bitsLeft());
    for (int done = 0; done < count && !m_failed;) {
        const int offset = int(m_position % 8);
        const int taken = std::min(count - done, 8 - offset);
        value |= uint32_t(lowBits(m_in[m_position / 8] >> offset, taken) << done);
        done += taken;
        m_position += taken;
    }
}

void BitReader::count(uint32_t& value, int usualBits)
{
    uint32_t base = 0;
    int width = usualBits;
    while (codeFlag(*this, false)) {
        require(width < 32);
        if (!m_failed) {
            base += uint32_t{1} << width++;
        }
    }
    bits(value, width);
    value = m_failed ? 0 : value + base;
}

} // namespace kb
