#include "arena/triangle_grid.h"

#include <numeric>

namespace kb {
namespace {

constexpr float kFinestSquare = 2; // metres
constexpr float kMostSquares = 40'000;
constexpr float kMostTests = 1'000'000; // of a triangle against a square
constexpr Vec3 kMargin{TriangleGrid::kRange, 0, TriangleGrid::kRange};

float squaresUnder(const Box& box, float side)
{
    const Vec3 size = (box.high - box.low) * (1 / side);
    return (size.x + 1) * (size.z + 1);
}

float affordableSide(std::span<const Triangle> triangles, const Box& area)
{
    float side = kFinestSquare;
    const auto tests = [&] {
        float sum = 0;
        for (const Triangle& triangle : triangles) {
            sum += squaresUnder(triangle.bounds().grown(kMargin), side) - 1;
        }
        return sum;
    };
    while (squaresUnder(area, side) > kMostSquares || tests() > kMostTests) {
        side *= 1.5F;
    }
    return side;
}

// Seen from above: where a square's centre must be, across an edge, for it to meet the triangle.
class Band {
public:
    Band(Vec3 from, Vec3 to, Vec3 opposite, float halfSide)
        : m_from(from),
          m_normal(cross(to - from, kUp))
    {
        const float extent = (std::abs(m_normal.x) + std::abs(m_normal.z)) * halfSide;
        m_low = std::min(across(opposite), 0.0F) - extent;
        m_high = std::max(across(opposite), 0.0F) + extent;
    }

    bool holds(Vec3 centre) const { return across(centre) >= m_low && across(centre) <= m_high; }

private:
    float across(Vec3 point) const
    {
        return (point.x - m_from.x) * m_normal.x + (point.z - m_from.z) * m_normal.z;
    }

    Vec3 m_from;
    Vec3 m_normal;
    float m_low;
    float m_high;
};

} // namespace

template <class Visit>
void TriangleGrid::visitSquaresNear(const Triangle& triangle, Visit visit) const
{
    const Box box = triangle.bounds().grown(kMargin);
    const float side = 1 / m_squaresPerMetre;
    const float reach = side / 2 + kRange;
    const Band first(triangle.a, triangle.b, triangle.c, reach);
    const Band second(triangle.b, triangle.c, triangle.a, reach);
    const Band third(triangle.c, triangle.a, triangle.b, reach);
    const int firstColumn = columnOf(box.low.x);
    const int lastColumn = columnOf(box.high.x);
    const int lastRow = rowOf(box.high.z);
    for (int row = rowOf(box.low.z); row <= lastRow; ++row) {
        for (int column = firstColumn; column <= lastColumn; ++column) {
            const Vec3 centre = m_corner + Vec3{float(column) + 0.5F, 0, float(row) + 0.5F} * side;
            if (first.holds(centre) && second.holds(centre) && third.holds(centre)) {
                visit(row * m_columns + column);
            }
        }
    }
}

TriangleGrid::TriangleGrid(std::span<const Triangle> triangles, const Box& bounds)
    : m_corner(bounds.low - kMargin),
      m_squaresPerMetre(1 / affordableSide(triangles, bounds.grown(kMargin))),
      m_columns(1 + int((bounds.high.x + kRange - m_corner.x) * m_squaresPerMetre)),
      m_rows(1 + int((bounds.high.z + kRange - m_corner.z) * m_squaresPerMetre)),
      m_starts(m_columns * m_rows + 1)
{
    // Each list's end is found first. Filling it from the back then leaves its start.
    std::vector<std::pair<int, const Triangle*>> entries;
    for (const Triangle& triangle : triangles) {
        visitSquaresNear(triangle, [&](int square) {
            ++m_starts[square];
            entries.emplace_back(square, &triangle);
        });
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_listed.resize(entries.size());
    std::for_each(entries.rbegin(), entries.rend(),
                  [&](const auto& entry) { m_listed[--m_starts[entry.first]] = entry.second; });
}

} // namespace kb
