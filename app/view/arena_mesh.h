// An arena and its sky as one mesh, for arena.vert: a single material and a single draw call.
#pragma once

#include "app/view/mesh.h"

namespace kb {

Vertices arenaVertices(const Arena& arena);

} // namespace kb
