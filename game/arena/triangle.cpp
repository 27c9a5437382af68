#include "arena/triangle.h"

namespace kb {

Box Triangle::bounds() const
{
    Box box{a, a};
    box.include(b);
    box.include(c);
    return box;
}

bool Triangle::covers(Vec3 point, float overlap) const
{
    const auto inside = [&](Vec3 from, Vec3 to) {
        return dot(cross(to - from, point - from), normal) >= -overlap;
    };
    return inside(a, b) && inside(b, c) && inside(c, a);
}

Vec3 Triangle::nearestPoint(Vec3 point) const
{
    if (covers(point, 0)) {
        return point - normal * dot(point - a, normal);
    }
    Vec3 nearest = nearestOnSegment(point, a, b);
    for (const Vec3 other : {nearestOnSegment(point, b, c), nearestOnSegment(point, c, a)}) {
        if (dot(other - point, other - point) < dot(nearest - point, nearest - point)) {
            nearest = other;
        }
    }
    return nearest;
}

std::optional<float> Triangle::crossing(Vec3 from, Vec3 move) const
{
    const float before = dot(from - a, normal);
    const float after = before + dot(move, normal);
    if ((before > 0) == (after > 0)) {
        return std::nullopt;
    }
    const float share = before / (before - after);
    return covers(from + move * share, kSeamOverlap) ? std::optional(share) : std::nullopt;
}

} // namespace kb
