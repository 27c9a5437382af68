#include "arena/collision_mesh.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace kb {
namespace {

// Metres. Queries ask for a little more than they need, so Bullet's rounding never decides.
constexpr float kQuerySlack = 0.02F;

btVector3 toBullet(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

Box boundsOf(const std::vector<Triangle>& triangles)
{
    Box bounds;
    for (const Triangle& triangle : triangles) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            bounds.include(corner);
        }
    }
    return bounds;
}

template <class Visit>
class IndexVisitor : public btNodeOverlapCallback {
public:
    explicit IndexVisitor(Visit visit) : m_visit(visit) {}
    void processNode(int /*part*/, int index) override { m_visit(index); }

private:
    Visit m_visit;
};

class NearestSweep : public btTriangleConvexcastCallback {
public:
    using btTriangleConvexcastCallback::btTriangleConvexcastCallback;

    btScalar reportHit(const btVector3& /*normal*/, const btVector3& /*point*/, btScalar share,
                       int /*part*/, int /*index*/) override
    {
        m_hitFraction = std::min(m_hitFraction, share);
        return m_hitFraction;
    }
};

} // namespace

struct CollisionMesh::Tree {
    btTriangleMesh mesh;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
};

CollisionMesh::CollisionMesh(std::vector<Triangle> triangles)
    : m_triangles(std::move(triangles)),
      m_bounds(boundsOf(m_triangles)),
      m_grid(m_triangles, m_bounds),
      m_tree(std::make_unique<Tree>())
{
    for (const Triangle& triangle : m_triangles) {
        m_tree->mesh.addTriangle(toBullet(triangle.a), toBullet(triangle.b), toBullet(triangle.c));
    }
    m_tree->shape = std::make_unique<btBvhTriangleMeshShape>(&m_tree->mesh, true);
}

CollisionMesh::CollisionMesh(CollisionMesh&&) noexcept = default;
CollisionMesh& CollisionMesh::operator=(CollisionMesh&&) noexcept = default;
CollisionMesh::~CollisionMesh() = default;

void CollisionMesh::gather(const Box& box, NearbyTriangles& nearby) const
{
    nearby.m_found.clear();
    IndexVisitor collect([&](int index) { nearby.m_found.push_back(&m_triangles[index]); });
    const Box query = box.grown({kQuerySlack, kQuerySlack, kQuerySlack});
    m_tree->shape->getOptimizedBvh()->reportAabbOverlappingNodex(&collect, toBullet(query.low),
                                                                 toBullet(query.high));
    std::ranges::sort(nearby.m_found);
}

std::optional<RayHit> CollisionMesh::castRay(Vec3 from, Vec3 move) const
{
    if (dot(move, move) == 0) {
        return std::nullopt;
    }
    int nearestIndex = -1;
    float nearest = 2;
    IndexVisitor test([&](int index) {
        const std::optional<float> share = m_triangles[index].crossing(from, move);
        if (share && std::pair(*share, index) < std::pair(nearest, nearestIndex)) {
            nearest = *share;
            nearestIndex = index;
        }
    });
    const btVector3 slack(kQuerySlack, kQuerySlack, kQuerySlack);
    m_tree->shape->getOptimizedBvh()->reportBoxCastOverlappingNodex(
        &test, toBullet(from), toBullet(from + move), -slack, slack);
    if (nearestIndex < 0) {
        return std::nullopt;
    }
    return RayHit{nearest, m_triangles[nearestIndex].normal};
}

float CollisionMesh::sweepSphere(Vec3 from, Vec3 move, float radius) const
{
    const btSphereShape sphere(radius);
    const btTransform start(btQuaternion::getIdentity(), toBullet(from));
    const btTransform end(btQuaternion::getIdentity(), toBullet(from + move));
    NearestSweep sweep(&sphere, start, end, btTransform::getIdentity(), 0);
    const btVector3 extent(radius, radius, radius);
    m_tree->shape->performConvexcast(&sweep, start.getOrigin(), end.getOrigin(), -extent, extent);
    return sweep.m_hitFraction;
}

} // namespace kb
