// The solid triangles of an arena. A grid and Bullet's tree find the candidates; the arithmetic
// that decides is ours, so that it is the same everywhere. Queries are const and safe from any
// thread.
#pragma once

#include "arena/triangle_grid.h"

#include <array>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

namespace kb {

struct RayHit {
    float share = 0; // of the move
    Vec3 normal;
};

// The result of a box query. It lives on the stack unless the mesh is unusually fine.
class NearbyTriangles {
public:
    NearbyTriangles() { m_found.reserve(kUsualCount); }

    auto begin() const { return m_found.begin(); }
    auto end() const { return m_found.end(); }

private:
    friend class CollisionMesh;
    static constexpr size_t kUsualCount = 64;

    alignas(void*) std::array<std::byte, kUsualCount * sizeof(void*)> m_storage;
    std::pmr::monotonic_buffer_resource m_memory{m_storage.data(), sizeof m_storage};
    std::pmr::vector<const Triangle*> m_found{&m_memory};
};

class CollisionMesh {
public:
    explicit CollisionMesh(std::vector<Triangle> triangles);
    CollisionMesh(CollisionMesh&&) noexcept;
    CollisionMesh& operator=(CollisionMesh&&) noexcept;
    ~CollisionMesh();

    const Box& bounds() const { return m_bounds; }
    const std::vector<Triangle>& triangles() const { return m_triangles; }

    // Every triangle that may reach into the box, in the order of the arena file.
    void gather(const Box& box, NearbyTriangles& nearby) const;

    // The same, for a box no wider than the grid's range about a point, which is far quicker.
    template <class Visit>
    void visitAround(Vec3 point, float below, float above, Visit visit) const
    {
        constexpr size_t kCrowded = 96; // a fine mesh in a large square, where the tree does better
        constexpr float kRange = TriangleGrid::kRange;
        if (const auto listed = m_grid.around(point); listed.size() < kCrowded) {
            for (const Triangle* triangle : listed) {
                visit(*triangle);
            }
            return;
        }
        NearbyTriangles nearby;
        gather({point - Vec3{kRange, below, kRange}, point + Vec3{kRange, above, kRange}}, nearby);
        for (const Triangle* triangle : nearby) {
            visit(*triangle);
        }
    }

    std::optional<RayHit> castRay(Vec3 from, Vec3 move) const;
    bool isClear(Vec3 from, Vec3 to) const { return !castRay(from, to - from); }

    // The share of a move that a sphere can make. Bullet's own arithmetic: for the eye only.
    float sweepSphere(Vec3 from, Vec3 move, float radius) const;

private:
    struct Tree;

    std::vector<Triangle> m_triangles;
    Box m_bounds;
    TriangleGrid m_grid;
    std::unique_ptr<Tree> m_tree;
};

} // namespace kb
