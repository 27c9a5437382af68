#include "sim/contacts.h"

namespace kb {
namespace {

constexpr float kLongestStride = kHullRadius / 2; // so that no wall is too thin to be found
constexpr float kLongestShift = 1;
constexpr float kSkin = 0.002F;        // overlap below the rounding of a position is no contact
constexpr float kLeastBounceSpeed = 3; // m/s; a slower contact is a push, and does not bounce
constexpr float kWallSteepness = 0.5F;
constexpr int kMostContacts = 4;
constexpr float kPivotRate = 2.6F;   // rad/s, at full lock and full throttle
constexpr float kPivotFadeSpeed = 3; // m/s, at which the tyres begin to take over
constexpr float kMaxPivotSpeed = 6;
static_assert(kHullRadius < TriangleGrid::kRange);

struct Contact {
    Vec3 normal;
    float depth = 0;
};

// Deepest first: a face is always deeper than its neighbour's edge, so seams cannot snag.
std::optional<Contact> deepestContact(Vec3 centre, const CollisionMesh& solid)
{
    std::optional<Contact> deepest;
    float nearest = kHullRadius - kSkin;
    solid.visitAround(centre, kHullRadius, kHullRadius, [&](const Triangle& triangle) {
        if (std::abs(dot(centre - triangle.a, triangle.normal)) >= nearest) {
            return;
        }
        const Vec3 away = centre - triangle.nearestPoint(centre);
        if (const float gap = length(away); gap < nearest) {
            nearest = gap;
            deepest = {normalized(away, triangle.normal), kHullRadius - gap};
        }
    });
    return deepest;
}

// A blow lands toward the nose or the tail, so a glancing one turns the kart.
void strike(Body& body, Vec3 normal, float impulse, const Tuning& tuning)
{
    body.velocity += normal * impulse;
    const float lever = -dot(normal, body.forward) * tuning["bumps.leverage"];
    const float inertia = tuning["body.yaw_radius"] * tuning["body.yaw_radius"];
    body.spin -= impulse * dot(normal, body.right()) * lever / inertia;
}

float bounceAt(float closing, float bounce)
{
    return 1 + bounce * shareOf(closing, kLeastBounceSpeed, 2 * kLeastBounceSpeed);
}

void meetSurface(Body& body, Vec3 normal, const Tuning& tuning)
{
    const float closing = -dot(body.velocity, normal);
    if (closing <= 0) {
        return;
    }
    if (std::abs(normal.y) > kWallSteepness) {
        body.velocity += normal * closing;
        return;
    }
    body.wallNormal = normal;
    const Vec3 along = level(body.velocity + normal * closing);
    const float scraped = std::min(length(along), closing * tuning["bumps.wall_friction"]);
    body.velocity -= normalized(along, {}) * scraped;
    strike(body, normal, closing * bounceAt(closing, tuning["bumps.wall_bounce"]), tuning);
}

// True if pinched.
bool leaveSurfaces(Body& body, Vec3 from, const CollisionMesh& solid, const Tuning& tuning)
{
    Vec3 lastNormal;
    bool pinched = false;
    for (int count = 0; count < kMostContacts; ++count) {
        const std::optional<Contact> contact = deepestContact(body.position, solid);
        if (!contact) {
            return pinched;
        }
        body.position += contact->normal * contact->depth;
        meetSurface(body, contact->normal, tuning);
        pinched = pinched || dot(contact->normal, lastNormal) < -0.5F;
        lastNormal = contact->normal;
    }
    // A gap too narrow for the hull: go no deeper, or one side would push it through the other.
    const std::optional<Contact> now = deepestContact(body.position, solid);
    const std::optional<Contact> before = deepestContact(from, solid);
    if (now && now->depth > std::max(before ? before->depth : 0, kHullRadius / 10)) {
        body.position = from;
        body.velocity = {};
    }
    return pinched;
}

} // namespace

bool moveAndSlide(Body& body, const Arena& arena, const Tuning& tuning)
{
    const Vec3 shift = normalized(body.shift, {}) * std::min(length(body.shift), kLongestShift);
    const float travel = length(body.velocity) * kTickSeconds + length(shift);
    const int strides = 1 + int(travel / kLongestStride);

    body.wallNormal = {};
    bool pinched = false;
    for (int stride = 0; stride < strides; ++stride) {
        const Vec3 from = body.position;
        body.position += (body.velocity * kTickSeconds + shift) * (1 / float(strides));
        pinched = leaveSurfaces(body, from, arena.solid, tuning) || pinched;
    }
    return pinched;
}

// Tyres make no yaw torque at rest, so without this a kart that pushes at a wall could not steer.
void pivotAgainstWall(Body& body, const Input& input)
{
    if (input.throttle <= 0 || dot(body.wallNormal, body.forward) >= 0) {
        return;
    }
    const float rate = -body.steering * kPivotRate * float(input.throttle) / Input::kFullThrottle *
                       (1 - shareOf(length(body.velocity), kPivotFadeSpeed, kMaxPivotSpeed));
    if (rate != 0) {
        body.spin = rate > 0 ? std::max(body.spin, rate) : std::min(body.spin, rate);
    }
}

bool hullFits(Vec3 centre, const Arena& arena)
{
    return !deepestContact(centre, arena.solid);
}

std::optional<float> bump(Body& a, Body& b, const Tuning& tuning)
{
    const Vec3 move = (a.velocity - b.velocity) * kTickSeconds;
    const std::optional<float> share = sweepToSphere(a.position, move, b.position, 2 * kHullRadius);
    if (!share) {
        return std::nullopt;
    }
    const Vec3 apart = a.position + move * *share - b.position;
    const Vec3 normal = normalized(apart, a.right());
    const float closing = std::max(-dot(a.velocity - b.velocity, normal), 0.0F);
    const float impulse = closing * bounceAt(closing, tuning["bumps.kart_bounce"]) / 2;
    strike(a, normal, impulse, tuning);
    strike(b, -normal, impulse, tuning);

    // They keep the part of the move made before the blow, and ease out of any overlap.
    const float overlap = std::max(2 * kHullRadius - length(apart) - kSkin, 0.0F);
    const Vec3 shift = normal * (overlap / 4 - impulse * *share * kTickSeconds);
    a.shift += shift;
    b.shift -= shift;
    return closing;
}

} // namespace kb
