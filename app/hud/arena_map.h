// An arena from above, for the minimap and the vote.
#pragma once

#include "arena/arena.h"

#include <QImage>

namespace kb {

// As shares of the map's width and height.
QPointF placeOnMap(Vec3 point, const Arena& arena);

QImage drawMap(const Arena& arena, int size);

} // namespace kb
