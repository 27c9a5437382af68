// A triangle of the arena, and the tests that karts and shots make against one.
#pragma once

#include "arena/geometry.h"

#include <limits>

namespace kb {

enum class Surface : uint8_t { Firm, Ice, Boost };

// Four floats, which each operation works on at once and rounds as it would each alone.
using Float4 = float __attribute__((vector_size(4 * sizeof(float))));

struct Triangle {
    // The corners run anticlockwise, seen from outside.
    Triangle(Vec3 first, Vec3 second, Vec3 third)
        : a(first),
          b(second),
          c(third),
          normal(normalized(cross(b - a, c - a)))
    {}

    Box bounds() const;
    Vec3 nearestPoint(Vec3 point) const;

    // The share of a move at which it passes through, from either side.
    std::optional<float> crossing(Vec3 from, Vec3 move) const;

    // The height of the surface straight above or below each of four points, or infinity for one
    // beside it. For upward faces only.
    Float4 heightsAt(Float4 x, Float4 z) const
    {
        const auto inside = [&](Vec3 from, Vec3 to) {
            return (to.z - from.z) * (x - from.x) - (to.x - from.x) * (z - from.z) >= -kSeamOverlap;
        };
        const Float4 heights = a.y - (normal.x * (x - a.x) + normal.z * (z - a.z)) / normal.y;
        return (inside(a, b) & inside(b, c) & inside(c, a)) != 0
                   ? heights
                   : std::numeric_limits<float>::infinity();
    }

    Vec3 a;
    Vec3 b;
    Vec3 c;
    Vec3 normal;
    Surface surface = Surface::Firm;

private:
    // Square metres. Neighbours overlap by a hair, so that rounding opens no crack between them.
    static constexpr float kSeamOverlap = 1e-3F;

    bool covers(Vec3 point, float overlap) const;
};

} // namespace kb
