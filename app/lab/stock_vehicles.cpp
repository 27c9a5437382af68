#include "lab/stock_vehicles.h"

#include <btBulletDynamicsCommon.h>

#include <list>

namespace kb {
namespace {

constexpr float kWheelRadius = 0.3F; // metres
constexpr float kSpringLength = 0.3F;
constexpr float kLeftBehind = 4;
constexpr float kLookAhead = 0.4F; // seconds

btVector3 toBullet(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

// Its nose points along +Z.
struct Vehicle {
    Vehicle(btDynamicsWorld& world, btCollisionShape& hull, float mass)
        : chassis(mass, nullptr, &hull, inertiaOf(hull, mass)),
          rays(&world),
          vehicle(springs, &chassis, &rays)
    {
        springs.m_suspensionStiffness = 65;
        springs.m_suspensionCompression = springs.m_suspensionDamping = 5;
        springs.m_frictionSlip = 2;
        vehicle.setCoordinateSystem(0, 1, 2);
        for (const float ahead : {kHalfWheelbase, -kHalfWheelbase}) {
            for (const float aside : {kHalfTrack, -kHalfTrack}) {
                vehicle
                    .addWheel({aside, 0, ahead}, {0, -1, 0}, {-1, 0, 0}, kSpringLength,
                              kWheelRadius, springs, ahead > 0)
                    .m_rollInfluence = 0.1F;
            }
        }
        chassis.setActivationState(DISABLE_DEACTIVATION);
        // In a group that rays pass through, which spares each wheel a test against its own
        // chassis.
        world.addRigidBody(&chassis, btBroadphaseProxy::CharacterFilter,
                           btBroadphaseProxy::CharacterFilter | btBroadphaseProxy::StaticFilter);
        world.addAction(&vehicle);
    }

    static btVector3 inertiaOf(const btCollisionShape& hull, float mass)
    {
        btVector3 inertia;
        hull.calculateLocalInertia(mass, inertia);
        return inertia;
    }

    void putAt(const Motion& motion)
    {
        const Vec3 centre =
            motion.position.vector() - kUp * (kRideHeight - kWheelRadius - kSpringLength);
        chassis.setCenterOfMassTransform(
            btTransform(btQuaternion({0, 1, 0}, motion.headingAngle() + kPi), toBullet(centre)));
        chassis.setLinearVelocity(toBullet(motion.velocity.vector()));
        chassis.setAngularVelocity({0, 0, 0});
    }

    void follow(const Motion& leader, const Tuning& tuning)
    {
        const btTransform& pose = chassis.getCenterOfMassTransform();
        if (pose.getBasis()[1].y() < 0.5F ||
            pose.getOrigin().distance(toBullet(leader.position.vector())) > kLeftBehind) {
            putAt(leader);
        }
        const btVector3 way = pose.invXform(
            toBullet(leader.position.vector() + leader.velocity.vector() * kLookAhead));
        const float lock = tuning["steering.lock"] * kDegree;
        const bool isSlow =
            chassis.getLinearVelocity().length() < length(leader.velocity.vector()) + 1;
        for (const int side : {0, 1}) {
            vehicle.setSteeringValue(std::clamp(angleOf(way.x(), way.z()), -lock, lock), side);
            vehicle.applyEngineForce(isSlow ? tuning["engine.force"] / 2 : 0, 2 + side);
        }
    }

    btRaycastVehicle::btVehicleTuning springs;
    btRigidBody chassis;
    btDefaultVehicleRaycaster rays;
    btRaycastVehicle vehicle;
};

} // namespace

struct StockVehicles::Physics {
    // The world comes last, so that it goes first.
    Tuning tuning;
    btTriangleMesh triangles;
    std::optional<btBvhTriangleMeshShape> groundShape;
    btCollisionObject ground;
    btBoxShape hull{{kHalfTrack, 0.25F, kHullRadius}};
    std::list<Vehicle> vehicles;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

StockVehicles::StockVehicles(const Arena& arena, const Tuning& tuning, const World& start)
    : m_physics(std::make_unique<Physics>())
{
    Physics& physics = *m_physics;
    physics.tuning = tuning;
    for (const Triangle& each : arena.solid.triangles()) {
        physics.triangles.addTriangle(toBullet(each.a), toBullet(each.b), toBullet(each.c));
    }
    physics.ground.setCollisionShape(&physics.groundShape.emplace(&physics.triangles, true));
    physics.ground.setActivationState(ISLAND_SLEEPING);
    physics.world.addCollisionObject(&physics.ground, btBroadphaseProxy::StaticFilter);
    physics.world.setForceUpdateAllAabbs(false);
    physics.world.setGravity({0, -tuning["air.gravity"], 0});
    for (const Kart& kart : start.karts) {
        physics.vehicles.emplace_back(physics.world, physics.hull, tuning["body.mass"])
            .putAt(kart.motion);
    }
}

StockVehicles::~StockVehicles() = default;

void StockVehicles::follow(const World& leaders)
{
    auto leader = leaders.karts.begin();
    for (Vehicle& vehicle : m_physics->vehicles) {
        vehicle.follow(leader++->motion, m_physics->tuning);
    }
}

void StockVehicles::step()
{
    m_physics->world.stepSimulation(kTickSeconds, 0);
}

float StockVehicles::meanSpeed() const
{
    float sum = 0;
    for (const Vehicle& vehicle : m_physics->vehicles) {
        sum += vehicle.chassis.getLinearVelocity().length();
    }
    return sum / float(m_physics->vehicles.size());
}

} // namespace kb
