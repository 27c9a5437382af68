// Makes players' names and chat fit to show, and gives out bots' names and karts' colours.
#pragma once

#include "wire/messages.h"

namespace kb {

// Without control or direction marks, cut between characters, never empty, and unlike every name in
// the roster. All else stays as it was typed.
std::string presentableName(std::string_view wanted, const Roster& roster);

// The same cleaning for a line of chat, which may be longer, and may come out empty.
std::string presentableLine(std::string_view wanted);

std::string_view botName(Seat seat);

// Of the colours that the fewest karts have, the next from this one on. A crowd has to share.
int32_t rarestColour(const Roster& roster, int32_t first);

} // namespace kb
