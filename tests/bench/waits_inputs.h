// Arenas and recordings of any size, for timing.
#pragma once

#include <QString>

#include <string>

namespace kb {

// An arena's text: random shapes on a square floor, as dense whatever their number.
std::string townOf(int shapes);

// The path of a recording, which lasts as long as the program. It is a short match, looped.
QString recordingOf(int karts, int minutes);

} // namespace kb
