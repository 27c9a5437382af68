// The triangles in and around each square of the ground, listed once, so that a kart finds what it
// may touch with one look-up.
#pragma once

#include "arena/triangle.h"

#include <span>
#include <vector>

namespace kb {

class TriangleGrid {
public:
    static constexpr float kRange = 0.95F; // metres: a kart's hull and wheels, and some to spare

    // The triangles must outlive it. Time and memory are bounded: more work gets larger squares.
    TriangleGrid(std::span<const Triangle> triangles, const Box& bounds);

    // In their given order, all that come within the range of an upright line through a point.
    std::span<const Triangle* const> around(Vec3 point) const
    {
        const int square = rowOf(point.z) * m_columns + columnOf(point.x);
        return {m_listed.data() + m_starts[square], m_listed.data() + m_starts[square + 1]};
    }

private:
    int columnOf(float x) const { return indexOf(x - m_corner.x, m_columns); }
    int rowOf(float z) const { return indexOf(z - m_corner.z, m_rows); }
    int indexOf(float offset, int count) const
    {
        return int(std::clamp(offset * m_squaresPerMetre, 0.0F, float(count - 1)));
    }

    template <class Visit>
    void visitSquaresNear(const Triangle& triangle, Visit visit) const;

    Vec3 m_corner;
    float m_squaresPerMetre;
    int m_columns;
    int m_rows;
    std::vector<uint32_t> m_starts; // of each square's list, and the end of the last
    std::vector<const Triangle*> m_listed;
};

} // namespace kb
