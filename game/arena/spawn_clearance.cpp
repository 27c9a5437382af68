#include "arena/spawn_clearance.h"

#include <algorithm>
#include <map>

namespace kb {
namespace {

constexpr float kRingSpacing = 1.5F; // metres
constexpr int kRingCount = 40;
constexpr float kMaxStep = 2;            // metres up or down from the blocked point
constexpr float kMinGroundNormal = 0.9F; // upward component
// Bounds the time that the search for free ground adds to loading a crafted file.
constexpr size_t kMaxSearchedTriangles = 2'000'000;

class ClearanceQuery {
public:
    ClearanceQuery(const Arena& arena, std::span<const size_t> shapeEnds)
        : m_arena(arena),
          m_shapeEnds(shapeEnds)
    {}

    bool isBlocked(Vec3 ground)
    {
        constexpr float kRadius = kSpawnClearanceRadius;
        const Vec3 centre = ground + kUp * kSpawnClearanceHeight;
        const Vec3 upward = kUp * std::max(m_arena.solid.bounds().high.y - centre.y + 1, kRadius);
        NearbyTriangles nearby;
        m_arena.solid.gather(
            {centre - Vec3{kRadius, kRadius, kRadius}, centre + upward + Vec3{kRadius, 0, kRadius}},
            nearby);
        m_triangleCount += size_t(nearby.end() - nearby.begin());

        // From inside a closed shape, its first face above is a back face. Shapes may overlap, so
        // each is tested separately.
        std::map<size_t, RayHit> firstHitByShape;
        for (const Triangle* triangle : nearby) {
            if (distance(triangle->nearestPoint(centre), centre) < kRadius) {
                return true;
            }
            if (const std::optional<float> fraction = triangle->crossing(centre, upward)) {
                const RayHit hit{*fraction, triangle->normal};
                RayHit& first = firstHitByShape.try_emplace(findShape(triangle), hit).first->second;
                first = hit.share < first.share ? hit : first;
            }
        }
        return std::ranges::any_of(firstHitByShape,
                                   [](const auto& entry) { return entry.second.normal.y > 0; });
    }

    // At about the height of the point if possible, and otherwise on top of what covers it.
    std::optional<Place> findFreeGround(const Place& point)
    {
        m_triangleCount = 0;
        const Box& bounds = m_arena.solid.bounds();
        const Vec3 centre = (bounds.low + bounds.high) * 0.5F;
        for (int ring = 1; ring <= kRingCount; ++ring) {
            // The candidate nearest to the centre is the least likely to be outside the walls.
            std::optional<Vec3> best;
            for (int index = 0; index < 6 * ring && m_triangleCount < kMaxSearchedTriangles;
                 ++index) {
                const Vec3 offset = forwardOf(2 * kPi * float(index) / float(6 * ring)) *
                                    (float(ring) * kRingSpacing);
                const auto ground =
                    castToFreeGround(point.ground + offset + kUp * kMaxStep, 2 * kMaxStep);
                if (ground && (!best || distance(*ground, centre) < distance(*best, centre))) {
                    best = ground;
                }
            }
            if (best) {
                return Place{*best, point.heading};
            }
        }
        const float height = bounds.high.y + 1 - point.ground.y;
        const std::optional<Vec3> top = castToFreeGround(point.ground + kUp * height, height);
        return top ? std::optional(Place{*top, point.heading}) : std::nullopt;
    }

private:
    size_t findShape(const Triangle* triangle) const
    {
        const auto index = size_t(triangle - m_arena.solid.triangles().data());
        return size_t(std::ranges::upper_bound(m_shapeEnds, index) - m_shapeEnds.begin());
    }

    std::optional<Vec3> castToFreeGround(Vec3 from, float depth)
    {
        const std::optional<RayHit> hit = m_arena.solid.castRay(from, kUp * -depth);
        const Vec3 ground = from - kUp * (hit ? hit->share * depth : 0);
        // isBlocked comes first, as it counts the triangles.
        if (isBlocked(ground) || !hit || hit->normal.y < kMinGroundNormal ||
            (m_arena.fallHeight && ground.y <= *m_arena.fallHeight)) {
            return std::nullopt;
        }
        return ground;
    }

    const Arena& m_arena;
    std::span<const size_t> m_shapeEnds;
    size_t m_triangleCount = 0;
};

} // namespace

void removeBlockedSpawnPoints(Arena& arena, std::span<const size_t> shapeEnds)
{
    ClearanceQuery query(arena, shapeEnds);
    std::vector<Place> points = arena.spawnPoints;
    std::erase_if(points, [&](const Place& point) { return query.isBlocked(point.ground); });
    if (!points.empty()) {
        arena.spawnPoints = std::move(points);
    } else if (const std::optional<Place> free = query.findFreeGround(arena.spawnPoints[0])) {
        arena.spawnPoints = {*free};
    }
}

} // namespace kb
