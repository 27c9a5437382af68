// Everyone against everyone, to a number of eliminations.

#include "sim/modes/modes.h"

namespace kb {

constinit const ModeRules kFreeForAll{
    .key = "ffa",
    .title = "Free-for-all",
    .goal = "First to %1 knockouts",
    .target = "rules.knockouts",
    .isDecided =
        [](const World& world, int32_t target) {
            return std::ranges::max_element(world.karts, {}, &Kart::kills)->kills >= target;
        },
};

} // namespace kb
