// An arena that is quick to read and to map, and so small that karts meet at once.
#pragma once

namespace kb {

inline constexpr auto kYard = R"(fall_height = -3
[[box]]
at = [0, -1, 0]
size = [16, 1, 16]
[[spawn]]
at = [0, 0, 4]
copies = 3
[[pickup]]
at = [0, 0, 2]
copies = 2
item = "mystery"
)";

} // namespace kb
