#include "bots/navigation/survey.h"

#include "bots/navigation/navigator.h"
#include "bots/test_drive.h"

#include <recastnavigation/DetourNavMesh.h>

namespace kb {
namespace {

constexpr float kLeapSpacing = 6; // metres along an edge
constexpr float kShortestEdge = 1.5F;
constexpr float kPastTheLip = 3.5F; // the mesh ends short of the ground
constexpr float kDropRunUp = 3;
constexpr float kJumpRunUp = 15;
constexpr float kLeastDrop = 1;
constexpr float kLeastRampRise = 0.1F;
constexpr float kBraking = 20;   // m/s², after a landing
constexpr int kFlightTicks = 10; // less is a bump
constexpr int kLongestDrive = 4 * kTickRate;
// For a whole survey. One unit is a triangle looked at, which keeps a fine mesh as quick as any.
constexpr int kMostWork = 1'500'000;
constexpr int kWorkOfAStep = 20;

class Surveyor {
public:
    Surveyor(const Arena& arena, const NavMesh& mesh)
        : m_arena(arena),
          m_detour(*mesh.detour()),
          m_tile(*m_detour.getTile(0)),
          m_navigator(mesh),
          m_survey{.reached = std::vector<bool>(m_tile.header->polyCount)}
    {}

    Survey run();

private:
    void reach(uint32_t index);
    void explore(const dtPoly& polygon);
    bool affords(Vec3 place);
    std::optional<Leap> proposeLeap(Vec3 lip, Vec3 outward);
    void tryLeap(Leap leap);
    std::optional<Spot> testDrive(const Leap& leap, float speed);
    std::optional<Spot> safeLanding(const Body& body) const;

    const Arena& m_arena;
    const dtNavMesh& m_detour;
    const dtMeshTile& m_tile;
    Navigator m_navigator;
    Tuning m_tuning;
    Survey m_survey;
    std::vector<uint32_t> m_unexplored;
    int m_work = 0;
};

Survey Surveyor::run()
{
    for (const Place& point : m_arena.spawnPoints) {
        if (const std::optional<Spot> spot = m_navigator.locate(point.ground)) {
            reach(m_detour.decodePolyIdPoly(spot->polygon));
        }
    }
    while (!m_unexplored.empty()) {
        const uint32_t index = m_unexplored.back();
        m_unexplored.pop_back();
        explore(m_tile.polys[index]);
    }
    return std::move(m_survey);
}

void Surveyor::reach(uint32_t index)
{
    if (!m_survey.reached[index]) {
        m_survey.reached[index] = true;
        m_unexplored.push_back(index);
    }
}

void Surveyor::explore(const dtPoly& polygon)
{
    const auto corner = [&](int index) {
        const float* at = &m_tile.verts[polygon.verts[index % polygon.vertCount] * 3];
        return Vec3{at[0], at[1], at[2]};
    };
    for (int side = 0; side < polygon.vertCount; ++side) {
        if (const uint16_t neighbour = polygon.neis[side]; neighbour != 0) {
            reach(neighbour - 1);
            continue;
        }
        const Vec3 along = corner(side + 1) - corner(side);
        const Vec3 outward = normalized(cross(along, kUp));
        const int tries = length(along) < kShortestEdge ? 0 : 1 + int(length(along) / kLeapSpacing);
        for (int index = 0; index < tries; ++index) {
            const Vec3 lip = corner(side) + along * ((float(index) + 0.5F) / float(tries));
            if (const auto leap = affords(lip) ? proposeLeap(lip, outward) : std::nullopt) {
                tryLeap(*leap);
            }
        }
    }
}

bool Surveyor::affords(Vec3 place)
{
    if (m_work > kMostWork) {
        return false;
    }
    NearbyTriangles nearby;
    m_arena.solid.gather(Box{place, place}.grown({2, 2, 2}), nearby);
    m_work += kWorkOfAStep + int(nearby.end() - nearby.begin());
    return true;
}

std::optional<Leap> Surveyor::proposeLeap(Vec3 lip, Vec3 outward)
{
    const CollisionMesh& solid = m_arena.solid;
    const Vec3 hull = lip + kUp * kRideHeight;
    const std::optional<RayHit> ground = solid.castRay(hull, kUp * -kWheelRayLength);
    if (!ground || !solid.isClear(hull, hull + outward * kPastTheLip)) {
        return std::nullopt;
    }
    const Vec3 uphill = normalized(-level(ground->normal), {});
    const bool isJump =
        length(level(ground->normal)) > kLeastRampRise && dot(uphill, outward) > 0.7F;
    const Vec3 direction = isJump ? uphill : outward;
    if (const Vec3 beyond = hull + direction * kPastTheLip;
        !solid.isClear(beyond, beyond - kUp * (kRideHeight + 0.3F))) {
        return std::nullopt;
    }
    std::optional<Spot> spot = m_navigator.locate(lip - direction);
    if (spot && isJump) {
        const Vec3 right = cross(direction, kUp);
        const float offCentre = m_navigator.room(*spot, right, kLeapSpacing) -
                                m_navigator.room(*spot, -right, kLeapSpacing);
        lip += right * (offCentre / 2);
        spot = m_navigator.locate(lip - direction);
    }
    const bool isNew = std::ranges::none_of(m_survey.leaps, [&](const Leap& known) {
        return distance(known.lip, lip) < kLeapSpacing * 0.7F &&
               dot(known.direction, direction) > 0.7F;
    });
    if (!spot || !isNew) {
        return std::nullopt;
    }
    const float runUp = isJump ? kJumpRunUp : kDropRunUp;
    const std::optional<Spot> start = m_navigator.locate(spot->point - direction * runUp);
    if (!start || m_navigator.room(*spot, -direction, runUp) < runUp) {
        return std::nullopt;
    }
    return Leap{start->point, lip, {}, direction, isJump};
}

void Surveyor::tryLeap(Leap leap)
{
    const std::optional<Spot> landing = testDrive(leap, Leap::kSlowestEntry);
    if (landing && (leap.isJump || landing->point.y < leap.lip.y - kLeastDrop) &&
        testDrive(leap, leap.isJump ? Leap::kFastestJump : Leap::kFastestDrop)) {
        leap.landing = landing->point;
        m_survey.leaps.push_back(leap);
        reach(m_detour.decodePolyIdPoly(landing->polygon));
    }
}

std::optional<Spot> Surveyor::testDrive(const Leap& leap, float speed)
{
    Body start;
    start.position = leap.start + kUp * kRideHeight;
    start.forward = leap.direction;
    start.velocity = leap.direction * speed;
    TestDrive drive(start, m_arena, m_tuning);
    const Body& body = drive.body();
    const float floor = m_arena.fallHeight.value_or(m_arena.solid.bounds().low.y);
    int flown = 0;
    for (int tick = 0; tick < kLongestDrive && affords(body.position); ++tick) {
        const float pace = dot(body.velocity, leap.direction);
        drive.tick({.throttle = leap.isJump || pace < speed ? Input::kFullThrottle : 0});
        const bool crashed = dot(body.velocity, leap.direction) < pace * 0.8F;
        if (crashed || body.position.y < floor) {
            break;
        }
        if (flown >= kFlightTicks && drive.wheelsDown() == 4) {
            return safeLanding(body);
        }
        flown += int(drive.wheelsDown() == 0);
    }
    return std::nullopt;
}

std::optional<Spot> Surveyor::safeLanding(const Body& body) const
{
    const Vec3 wheels = body.position - kUp * kRideHeight;
    const std::optional<Spot> spot = m_navigator.locate(wheels);
    if (!spot || distance(spot->point, wheels) > 1.5F) {
        return std::nullopt;
    }
    const float speed = length(level(body.velocity));
    const auto edge = m_navigator.edgeAlong(*spot, body.forward, speed * speed / (2 * kBraking));
    return edge && isBrink(*edge, m_arena) ? std::nullopt : spot;
}

} // namespace

Survey survey(const Arena& arena, const NavMesh& mesh)
{
    return mesh.detour() ? Surveyor(arena, mesh).run() : Survey{};
}

} // namespace kb
