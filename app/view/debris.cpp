#include "app/view/debris.h"

#include <btBulletDynamicsCommon.h>

namespace kb {
namespace {

constexpr size_t kMostPieces = 48;
constexpr float kLifetime = 3;
constexpr float kShrinkTime = 0.5F;

btVector3 toBullet(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

btDefaultCollisionConstructionInfo smallPools()
{
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize =
        2 * kMostPieces;
    return info;
}

} // namespace

struct Debris::Physics {
    struct Piece {
        std::optional<btRigidBody> body; // while it is in the world
        Model model{};
        Vec3 paint;
        float left = 0;
    };

    explicit Physics(const Arena& arena)
    {
        for (const Triangle& each : arena.solid.triangles()) {
            triangles.addTriangle(toBullet(each.a), toBullet(each.b), toBullet(each.c));
        }
        ground.setCollisionShape(&groundShape.emplace(&triangles, true));
        ground.setRestitution(0.7F);
        world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::DebrisFilter);
    }

    void remove(Piece& piece)
    {
        if (piece.body) {
            world.removeRigidBody(&*piece.body);
            piece.body.reset();
        }
    }

    // The world comes last, so that it goes first.
    btTriangleMesh triangles;
    std::optional<btBvhTriangleMeshShape> groundShape;
    btCollisionObject ground;
    btCylinderShapeX wheelShape{{0.16F, kWheelRadius, kWheelRadius}};
    btBoxShape scrapShape{toBullet(kScrapSize * 0.5F)};
    std::array<Piece, kMostPieces> pieces;
    size_t next = 0;
    btDefaultCollisionConfiguration configuration{smallPools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Debris::Debris() = default;
Debris::~Debris() = default;

void Debris::setArena(const Arena& arena)
{
    m_physics = std::make_unique<Physics>(arena);
}

void Debris::clear()
{
    for (Physics::Piece& piece : m_physics->pieces) {
        m_physics->remove(piece);
    }
}

void Debris::scatter(Model model, int count, Vec3 place, Vec3 velocity, Vec3 paint)
{
    btCollisionShape* shape = &m_physics->scrapShape;
    if (model == Model::Wheel) {
        shape = &m_physics->wheelShape;
    }
    btVector3 inertia;
    shape->calculateLocalInertia(1, inertia);
    const auto anyWay = [this] {
        return Vec3{m_random.between(-1, 1), m_random.between(-1, 1), m_random.between(-1, 1)};
    };
    for (; count > 0; --count) {
        Physics::Piece& piece = m_physics->pieces[m_physics->next++ % kMostPieces];
        if (piece.body) {
            m_physics->world.removeRigidBody(&*piece.body);
        }
        btRigidBody& body = piece.body.emplace(1, nullptr, shape, inertia);
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), toBullet(place)));
        body.setLinearVelocity(
            toBullet(velocity * 0.5F + level(anyWay()) * 7 + kUp * m_random.between(4, 11)));
        body.setAngularVelocity(toBullet(anyWay() * 14));
        body.setRestitution(0.6F);
        body.setDamping(0.1F, 0.2F);
        body.setCcdMotionThreshold(0.15F);
        body.setCcdSweptSphereRadius(0.08F);
        m_physics->world.addRigidBody(&body, btBroadphaseProxy::DebrisFilter,
                                      btBroadphaseProxy::StaticFilter);
        piece.model = model;
        piece.paint = paint;
        piece.left = kLifetime * m_random.between(0.7F, 1);
    }
}

void Debris::advance(float seconds, float gravity)
{
    for (Physics::Piece& piece : m_physics->pieces) {
        piece.left -= seconds;
        if (piece.left <= 0) {
            m_physics->remove(piece);
        }
    }
    // One step of the frame's own length: nothing depends on it, and the motion is even.
    if (seconds > 0 && m_physics->world.getNumCollisionObjects() > 1) {
        m_physics->world.setGravity({0, -gravity, 0});
        m_physics->world.stepSimulation(std::min(seconds, 0.05F), 0);
    }
}

void Debris::forEach(const std::function<void(Model, const QMatrix4x4&, Vec3)>& draw) const
{
    for (const Physics::Piece& piece : m_physics->pieces) {
        if (piece.body) {
            alignas(16) std::array<float, 16> columns{};
            piece.body->getWorldTransform().getOpenGLMatrix(columns.data());
            QMatrix4x4 place = QMatrix4x4(columns.data()).transposed();
            place.scale(std::min(piece.left / kShrinkTime, 1.0F));
            draw(piece.model, place, piece.paint);
        }
    }
}

} // namespace kb
