// Bit packing. The writer and the reader have the same members, so one function describes a message
// for both. A bad write asserts; a bad read gives zeros and leaves the reader failed.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kb {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

class BitWriter {
public:
    static constexpr bool kReads = false;

    explicit BitWriter(Bytes& out) : m_out(out) { m_out.clear(); }

    void bits(uint32_t value, int count);

    // Exponential Golomb: short near zero. Values that fit in usualBits cost one bit more than
    // that.
    void count(uint32_t value, int usualBits);

    void require([[maybe_unused]] bool condition) const { assert(condition); }
    size_t position() const { return m_out.size() * 8 - m_free; }

private:
    Bytes& m_out;
    int m_free = 0; // bits left in the last byte
};

class BitReader {
public:
    static constexpr bool kReads = true;

    explicit BitReader(ByteView in) : m_in(in) {}

    void bits(uint32_t& value, int count);
    void count(uint32_t& value, int usualBits);

    void require(bool condition) { m_failed = m_failed || !condition; }
    size_t position() const { return m_position; }
    size_t bitsLeft() const { return m_failed ? 0 : m_in.size() * 8 - m_position; }
    bool failed() const { return m_failed; }

    // Nothing was wrong, and nothing but padding is left.
    bool finished() const { return !m_failed && bitsLeft() < 8; }

private:
    ByteView m_in;
    size_t m_position = 0;
    bool m_failed = false;
};

// Tells how many bits a stream has gone on since it was last asked.
template <class Stream>
class BitMeter {
public:
    explicit BitMeter(const Stream& stream) : m_stream(stream) {}
    int spent() { return int(m_stream.position() - std::exchange(m_mark, m_stream.position())); }

private:
    const Stream& m_stream;
    size_t m_mark = 0;
};

// A value that a reader fills in and a writer only looks at.
template <class Stream, class Value>
using Coded = std::conditional_t<Stream::kReads, Value&, const Value&>;

// Hands a value to the stream in its wire form. Only a reader stores anything.
template <class Stream, class Value, class New>
void assignIfReading(Value& value, New&& read)
{
    if constexpr (Stream::kReads) {
        value = Value(std::forward<New>(read));
    }
}

template <class Stream, class Value>
void codeBits(Stream& stream, Value& value, int count)
{
    auto raw = uint32_t(value);
    stream.bits(raw, count);
    assignIfReading<Stream>(value, raw);
}

// Returns the flag, so that what follows can depend on it.
template <class Stream>
bool codeFlag(Stream& stream, bool flagIfWriting)
{
    codeBits(stream, flagIfWriting, 1);
    return flagIfWriting;
}

template <class Stream, class Value>
void codeRanged(Stream& stream, Value& value, int32_t min, int32_t max)
{
    const uint32_t span = uint32_t(max) - uint32_t(min);
    uint32_t raw = uint32_t(value) - uint32_t(min);
    stream.bits(raw, int(std::bit_width(span)));
    stream.require(raw <= span);
    assignIfReading<Stream>(value, int32_t((raw <= span ? raw : 0) + uint32_t(min)));
}

template <class Stream, class Enum>
void codeEnum(Stream& stream, Enum& value, std::remove_const_t<Enum> last)
{
    codeRanged(stream, value, 0, int32_t(last));
}

// Small differences of either sign become small counts.
inline uint32_t zigzag(uint32_t difference)
{
    return (difference << 1U) ^ (0 - (difference >> 31U));
}

inline uint32_t unzigzag(uint32_t count)
{
    return (count >> 1U) ^ (0 - (count & 1U));
}

// A value that is probably near another, which both sides know.
template <class Stream, class Value>
void codeNear(Stream& stream, Value& value, int32_t expected, int usualBits)
{
    uint32_t raw = zigzag(uint32_t(value) - uint32_t(expected));
    stream.count(raw, usualBits);
    assignIfReading<Stream>(value, int32_t(unzigzag(raw) + uint32_t(expected)));
}

template <class Stream, class Float>
void codeFloat(Stream& stream, Float& value)
{
    auto raw = std::bit_cast<uint32_t>(value);
    stream.bits(raw, 32);
    assignIfReading<Stream>(value, std::bit_cast<float>(raw));
}

template <class Stream, class List>
void codeSize(Stream& stream, List& list, size_t most, int usualBits = 0)
{
    auto size = uint32_t(list.size());
    stream.count(size, usualBits);
    stream.require(size <= most);
    if constexpr (Stream::kReads) {
        // No element is smaller than a bit, so a short message cannot claim much memory.
        stream.require(size <= stream.bitsLeft());
        list.resize(stream.failed() ? 0 : size);
    }
}

template <class Stream, class List, class CodeElement>
void codeList(Stream& stream, List& list, size_t most, CodeElement codeElement)
{
    codeSize(stream, list, most);
    for (auto& element : list) {
        codeElement(element);
    }
}

// Text or bytes.
template <class Stream, class List>
void codeOctets(Stream& stream, List& octets, size_t most)
{
    codeSize(stream, octets, most, 7);
    for (auto& octet : octets) {
        auto raw = uint8_t(octet);
        codeBits(stream, raw, 8);
        assignIfReading<Stream>(octet, raw);
    }
}

template <class Stream, class Optional, class CodeValue>
void codeOptional(Stream& stream, Optional& optional, CodeValue codeValue)
{
    if (codeFlag(stream, optional.has_value())) {
        if constexpr (Stream::kReads) {
            optional.emplace();
        }
        codeValue(*optional);
    } else {
        assignIfReading<Stream>(optional, std::nullopt);
    }
}

} // namespace kb
