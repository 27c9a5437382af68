// A number that grows or shrinks by a byte shifts every table after it. This mutation replaces a
// whole number with one of any size.

#include "mutator.h"

namespace kb {

void mutate(std::string& input, size_t place, Random& random)
{
    constexpr uint32_t kMore = 0x80;
    size_t end = place;
    while (end < input.size() && uint8_t(input[end]) >= kMore) {
        ++end;
    }
    std::string digits;
    uint32_t number = random.next() >> random.below(32);
    for (; number >= kMore; number /= kMore) {
        digits += char(number | kMore);
    }
    input.replace(place, end + 1 - place, digits + char(number));
}

} // namespace kb
