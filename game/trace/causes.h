// The words for why a kart jumped.
#pragma once

#include "wire/messages.h"

namespace kb {

// For files.
std::string_view keyOf(Cause cause);

// For people, such as "Contact with Piston".
std::string describe(const Correction& correction, const Roster& roster);

std::string nameOf(Seat seat, const Roster& roster);
std::string_view nameOf(Weapon weapon);

} // namespace kb
