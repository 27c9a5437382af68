// Nearly all of libFuzzer's own mutations break a TOML file. This one changes a number, which
// makes another arena and not another syntax error.

#include "mutator.h"
#include "tuning/toml_file.h"

namespace kb {
namespace {

std::string someNumber(Random& random)
{
    constexpr auto kEdges = std::to_array({0.0F, 0.01F, 0.999F, 1.0F, 2.0F, 3.0F, 64.0F, 90.0F,
                                           100.0F, 180.0F, 499.0F, 500.0F, 1000.0F});
    const float edge = kEdges[random.below(int(kEdges.size()))];
    const float size = random.chance(0.5F) ? edge : random.between(0, edge);
    return shortestDigits(random.chance(0.15F) ? -size : size);
}

} // namespace

void mutate(std::string& input, size_t place, Random& random)
{
    constexpr auto kInNumber = "0123456789.-";
    const size_t digit = input.find_first_of("0123456789", place);
    if (digit != std::string::npos) {
        const size_t start = input.find_last_not_of(kInNumber, digit) + 1;
        input.replace(start, input.find_first_not_of(kInNumber, digit) - start, someNumber(random));
    }
}

} // namespace kb
