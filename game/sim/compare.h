// Tells worlds apart, field by field.
#pragma once

#include "sim/world.h"

#include <string>

namespace kb {

uint64_t hashWorld(const World& world);

struct Difference {
    std::string field;  // such as "kart[2].velocity.x"
    Seat seat = NoSeat; // if it is a kart's
};

std::optional<Difference> firstDifference(const World& a, const World& b);
std::optional<std::string_view> firstDifference(const Kart& a, const Kart& b);

} // namespace kb
