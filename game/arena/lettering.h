// Block letters for an arena's signs.
#pragma once

#include "arena/shapes.h"

#include <string_view>

namespace kb {

// Flat, standing on the origin and read from +Z. None unless all are digits, A to Z or spaces.
std::optional<Shape> letteringShape(std::string_view text, float height);

} // namespace kb
