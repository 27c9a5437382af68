// How well a bot plays.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace kb {

enum class Skill : uint8_t { Easy, Normal, Hard };

inline constexpr std::array<std::string_view, 3> kSkillNames{"easy", "normal", "hard"};

} // namespace kb
