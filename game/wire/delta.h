// Codes a value of the simulation as its differences from one that both sides expect.
#pragma once

#include "sim/fields.h"
#include "wire/bits.h"

namespace kb {

// A bit for "as expected", and otherwise the value.
template <class Stream>
auto changedFieldCoder(Stream& stream)
{
    return [&stream](const Field& field, auto& value, auto expected) {
        constexpr int64_t kWidestPlainRange = 127;
        auto number = int32_t(value);
        if (!codeFlag(stream, value != expected)) {
            number = int32_t(expected);
        } else if (int64_t{field.max} - field.min <= kWidestPlainRange) {
            codeRanged(stream, number, field.min, field.max);
        } else {
            codeNear(stream, number, int32_t(expected), field.scale == 1 ? 3 : 11);
        }
        stream.require(number >= field.min && number <= field.max);
        assignIfReading<Stream>(value, std::clamp(number, field.min, field.max));
    };
}

template <class Value>
bool isInRange(const Value& value)
{
    bool inRange = true;
    visitFields(
        [&](const Field& field, auto number) {
            inRange = inRange && int32_t(number) >= field.min && int32_t(number) <= field.max;
        },
        value);
    return inRange;
}

// Runs timers on.
inline auto agerBy(int32_t ticks)
{
    return [ticks]<class Number>(const Field& field, Number& number) {
        if constexpr (Is<Number, int32_t>) {
            if (field.change != Field::Irregular) {
                number += field.change == Field::CountsUp ? ticks : -ticks;
                number = std::clamp(number, field.min, field.max);
            }
        }
    };
}

template <class Stream, class Value>
void codeDelta(Stream& stream, Value& value, const std::remove_const_t<Value>& expected)
{
    if (codeFlag(stream, value != expected)) {
        visitFields(changedFieldCoder(stream), value, expected);
    } else {
        assignIfReading<Stream>(value, expected);
    }
}

} // namespace kb
