#include "tuning/parameters.h"

#include <algorithm>
#include <charconv>

namespace kb {

float Parameter::rounded(float value, int digits) const
{
    std::array<char, 64> text{};
    const auto written =
        isWhole()
            ? std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, 0)
            : std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits);
    std::from_chars(text.data(), written.ptr, value);
    return std::clamp(value, min, max);
}

} // namespace kb
