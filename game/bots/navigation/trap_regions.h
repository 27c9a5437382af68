// Finds the parts of a nav mesh that a kart can drop into but not leave, such as a pit.
#pragma once

#include "bots/navigation/survey.h"

namespace kb {

// Marks them as not reached and removes their leaps, so that no route enters one. Returns the
// indices of their polygons.
std::vector<size_t> removeTrapRegions(Survey& survey, const Arena& arena, const NavMesh& mesh);

} // namespace kb
