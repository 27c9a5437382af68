#include "arena/shapes.h"

namespace kb {
namespace {

using Outline = std::vector<Vec3>; // anticlockwise, seen from above

void addUnlessFlat(Shape& shape, Vec3 a, Vec3 b, Vec3 c)
{
    if (length(cross(b - a, c - a)) > 1e-5F) {
        shape.emplace_back(a, b, c);
    }
}

template <class Raise>
Shape prism(const Outline& base, Raise raise)
{
    Shape shape;
    for (size_t index = 0; index < base.size(); ++index) {
        const Vec3 corner = base[index];
        const Vec3 next = base[(index + 1) % base.size()];
        addUnlessFlat(shape, corner, next, raise(next));
        addUnlessFlat(shape, corner, raise(next), raise(corner));
        addUnlessFlat(shape, raise(base[0]), raise(corner), raise(next));
        addUnlessFlat(shape, base[0], next, corner);
    }
    return shape;
}

Shape tapered(const Outline& base, float height, float taper)
{
    return prism(base, [&](Vec3 corner) { return corner * taper + kUp * height; });
}

Outline rectangle(Vec3 size)
{
    const float x = size.x / 2;
    const float z = size.z / 2;
    return {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}};
}

Outline ellipse(Vec3 size, int sides)
{
    Outline outline;
    for (int side = 0; side < sides; ++side) {
        const Vec3 direction = forwardOf(2 * kPi * (float(side) + 0.5F) / float(sides));
        outline.push_back({direction.x * size.x / 2, 0, direction.z * size.z / 2});
    }
    return outline;
}

struct Hoop {
    float scale;
    float height;
};

// A skin over hoops of one outline. They run outward along the bottom, up, and inward over the top.
Shape lathed(const Outline& outline, const std::vector<Hoop>& hoops)
{
    Shape shape;
    for (size_t hoop = 0; hoop + 1 < hoops.size(); ++hoop) {
        for (size_t side = 0; side < outline.size(); ++side) {
            const auto at = [&](size_t up, size_t along) {
                return outline[(side + along) % outline.size()] * hoops[hoop + up].scale +
                       kUp * hoops[hoop + up].height;
            };
            addUnlessFlat(shape, at(0, 0), at(0, 1), at(1, 1));
            addUnlessFlat(shape, at(0, 0), at(1, 1), at(1, 0));
        }
    }
    return shape;
}

template <class Move>
Shape moved(Shape shape, Move move)
{
    for (Triangle& triangle : shape) {
        triangle = {move(triangle.a), move(triangle.b), move(triangle.c)};
    }
    return shape;
}

} // namespace

Shape boxShape(Vec3 size, float taper)
{
    return tapered(rectangle(size), size.y, taper);
}

Shape cylinderShape(Vec3 size, int sides, float taper)
{
    return tapered(ellipse(size, sides), size.y, taper);
}

Shape ringShape(Vec3 size, int sides, float hole, float lip)
{
    return lathed(ellipse(size, sides),
                  {{hole, 0}, {1, 0}, {1, size.y}, {hole, size.y * lip}, {hole, 0}});
}

Shape ballShape(Vec3 size, int sides)
{
    const int bands = std::max(sides / 2, 2);
    std::vector<Hoop> hoops{{0, 0}};
    for (int band = 1; band < bands; ++band) {
        const float angle = kPi * float(band) / float(bands);
        hoops.push_back({sine(angle), size.y * (1 - cosine(angle)) / 2});
    }
    hoops.push_back({0, size.y});
    return lathed(ellipse(size, sides), hoops);
}

Shape rampShape(Vec3 size)
{
    return prism(rectangle(size),
                 [&](Vec3 corner) { return corner.z < 0 ? corner + kUp * size.y : corner; });
}

Shape leaned(Shape shape, float tilt, float roll)
{
    if (tilt == 0 && roll == 0) {
        return shape;
    }
    return moved(std::move(shape), [&](Vec3 corner) {
        const float up = corner.y * cosine(roll) + corner.x * sine(roll);
        return Vec3{corner.x * cosine(roll) - corner.y * sine(roll),
                    up * cosine(tilt) - corner.z * sine(tilt),
                    corner.z * cosine(tilt) + up * sine(tilt)};
    });
}

Shape placed(Shape shape, Vec3 position, float heading)
{
    return moved(std::move(shape), [&](Vec3 corner) { return turned(corner, heading) + position; });
}

} // namespace kb
