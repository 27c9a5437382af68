// The building blocks of arenas and models, as triangles. Each stands on the origin.
#pragma once

#include "arena/triangle.h"

#include <vector>

namespace kb {

using Shape = std::vector<Triangle>;

// Taper scales the top face: 1 is upright, 0 a point.
Shape boxShape(Vec3 size, float taper = 1);
Shape cylinderShape(Vec3 size, int sides, float taper = 1);

// Rises toward -Z, the way that heading 0 faces.
Shape rampShape(Vec3 size);

// The hole is a share of the width. The inner edge is the lip's share of the height, so a lip of 0
// makes a bowl.
Shape ringShape(Vec3 size, int sides, float hole, float lip = 1);
Shape ballShape(Vec3 size, int sides);

// Tilt lifts the end toward -Z, and roll the side toward +X.
Shape leaned(Shape shape, float tilt, float roll);
Shape placed(Shape shape, Vec3 position, float heading = 0);

} // namespace kb
