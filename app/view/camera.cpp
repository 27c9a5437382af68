#include "app/view/camera.h"

namespace kb {
namespace {

constexpr float kLensRadius = 0.45F; // keeps the near plane out of walls
constexpr float kCutDistance = 8;    // a kart that moves this far in a frame was put somewhere new
constexpr float kHalfKart = 0.5F;
constexpr float kFlyingSpeed = 28;
constexpr float kSpeedWidening = 0.3F; // degrees of view for each m/s

// The share of the way that something with this lag covers in a frame, at any frame rate.
float catchUp(float seconds, float lag)
{
    return 1 - std::exp(-seconds / lag);
}

// The share of a move before the nearest face that is drawn, be it solid or not.
float shareInSight(const Arena& arena, Vec3 from, Vec3 move)
{
    float share = 1;
    for (const Face& face : arena.faces) {
        share = std::min(share, face.triangle.crossing(from, move).value_or(1));
    }
    return share;
}

// The share of a move that the lens can make. Scenery stops it only if it would hide the kart's
// whole width, as otherwise every post and sign would jerk the view.
float roomFor(const Arena& arena, Vec3 from, Vec3 move, Vec3 right)
{
    const float solid = arena.solid.sweepSphere(from, move, kLensRadius);
    const Vec3 way = move * solid;
    float seen = 0;
    for (const float side : {0.0F, -kHalfKart, kHalfKart}) {
        seen = std::max(seen, shareInSight(arena, from + right * side, way));
        if (seen == 1) {
            return solid;
        }
    }
    return solid * std::max(seen - kLensRadius / length(way), 0.0F);
}

} // namespace

std::optional<QPointF> Viewpoint::project(Vec3 point, float aspect) const
{
    const Vec3 way = point - eye;
    const float halfHeight = dot(way, forward()) * std::tan(fieldOfView * kDegree / 2);
    if (halfHeight < 0.1F) {
        return std::nullopt;
    }
    return QPointF(0.5 + dot(way, right()) / (2 * halfHeight * aspect),
                   0.5 - dot(way, up()) / (2 * halfHeight));
}

void Camera::update(const Picture& picture, const CameraControls& controls, float seconds)
{
    m_viewpoint.fieldOfView = controls.local["camera.field_of_view"];
    const Mode before = m_mode;
    if (picture.showroom) {
        m_mode = Mode::Showroom;
    } else if (picture.followed == NoSeat) {
        m_mode = picture.frame.karts.empty() || picture.live ? Mode::Overview : Mode::Free;
    } else if (picture.frame.karts[picture.followed].visible()) {
        m_mode = Mode::Chase;
    } else {
        // Someone who was blown up watches the wreck; a newcomer, who has no place yet, the arena.
        m_mode = picture.frame.karts[picture.followed].state.deaths > 0 && before != Mode::Overview
                     ? Mode::Wreck
                     : Mode::Overview;
    }

    switch (m_mode) {
    case Mode::Showroom:
        admire(picture.frame.karts[0].pose, *picture.arena, seconds);
        break;
    case Mode::Overview:
        circle(*picture.arena, seconds);
        break;
    case Mode::Chase:
        chase(picture.frame.karts[picture.followed], *picture.arena, controls, seconds,
              before != Mode::Chase);
        break;
    case Mode::Wreck:
        m_viewpoint.target =
            mix(m_viewpoint.target, picture.frame.karts[picture.followed].pose.position,
                catchUp(seconds, 0.2F));
        m_viewpoint.eye +=
            kUp * (float(picture.elapsed.count()) * 2 *
                   picture.arena->solid.sweepSphere(m_viewpoint.eye, kUp, kLensRadius));
        break;
    case Mode::Free:
        if (before != Mode::Free) {
            m_yaw = headingOf(m_viewpoint.forward());
            m_pitch = 0.6F;
            m_distance = 22;
        }
        fly(controls.flying, seconds);
        break;
    }
    shake(controls.shakes, seconds);
}

// Only the aim moves, so a shake never takes the lens into a wall.
void Camera::shake(bool enabled, float seconds)
{
    m_shake = enabled ? std::max(m_shake - seconds * 2.2F, 0.0F) : 0;
    m_shakePhase = wrapped(m_shakePhase + seconds * 9);
    const float reach = m_shake * m_shake * 0.05F * distance(m_viewpoint.eye, m_viewpoint.target);
    m_shaken = m_viewpoint;
    m_shaken.target +=
        (m_viewpoint.right() * sine(5 * m_shakePhase) + kUp * sine(7 * m_shakePhase)) * reach;
}

// The kart stands to the right, clear of the menus.
void Camera::admire(const Pose& pose, const Arena& arena, float seconds)
{
    m_yaw = wrapped(m_yaw + seconds * 0.15F);
    const Vec3 out = forwardOf(pose.heading + 0.75F + 0.4F * sine(m_yaw)) * 4.8F + kUp * 0.75F;
    m_viewpoint.eye =
        pose.position + out * arena.solid.sweepSphere(pose.position, out, kLensRadius);
    m_viewpoint.target = pose.position + normalized(cross(out, kUp)) * 1.25F;
    m_viewpoint.fieldOfView = 45;
}

void Camera::circle(const Arena& arena, float seconds)
{
    Box spawns;
    for (const Place& point : arena.spawnPoints) {
        spawns.include(point.ground);
    }
    const float radius = std::max(length(level(spawns.high - spawns.low)) * 0.47F, 25.0F);
    m_yaw = wrapped(m_yaw + seconds * 0.1F);
    m_viewpoint.target = spawns.centre() - forwardOf(m_yaw) * (radius * 0.1F);
    m_viewpoint.eye = spawns.centre() - forwardOf(m_yaw) * radius + kUp * (radius * 0.5F);
}

void Camera::chase(const DrawnKart& kart, const Arena& arena, const CameraControls& controls,
                   float seconds, bool cut)
{
    const Tuning& local = controls.local;
    Pose pose = kart.pose;
    pose.heading += controls.lookingBack ? kPi : 0;
    cut = std::exchange(m_lookingBack, controls.lookingBack) != controls.lookingBack || cut;
    cut =
        distance(std::exchange(m_lastPosition, pose.position), pose.position) > kCutDistance || cut;
    const auto follow = [&](float lag) { return cut ? 1 : catchUp(seconds, lag); };
    const float lag = local["camera.lag"];
    m_yaw = wrapped(m_yaw + wrapped(pose.heading - m_yaw) * follow(lag));
    m_height = mix(m_height, pose.position.y, follow(lag * 0.7F));

    // Reversing must not bring the point looked at round behind the kart.
    const Vec3 forward = forwardOf(m_yaw);
    const Vec3 travel =
        level(pose.velocity) - forward * std::min(dot(pose.velocity, forward), 0.0F);
    m_lookAhead = mix(m_lookAhead, travel, follow(0.25F));

    // It is pulled in at once by a wall, and let out again gently.
    const Vec3 pivot = pose.position + kUp * 0.3F;
    const Vec3 anchor{pose.position.x, m_height, pose.position.z};
    const Vec3 out =
        anchor - forward * local["camera.distance"] + kUp * local["camera.height"] - pivot;
    const Vec3 right = cross(forward, kUp);
    const float free = roomFor(arena, pivot, out, right);
    m_clearance = std::min(free, mix(m_clearance, free, follow(0.25F)));

    // With little room behind, it rises, so that the kart does not fill the view.
    // The way there starts at the kart, as one along the wall would snag on every bulge.
    const Vec3 rise = kUp * (local["camera.distance"] * 0.75F * (1 - m_clearance));
    const Vec3 way = out * m_clearance + rise;
    m_viewpoint.eye = pivot + way * roomFor(arena, pivot, way, right);
    const Vec3 ahead = anchor + kUp * 0.2F + m_lookAhead * local["camera.look_ahead"];
    m_viewpoint.target =
        mix(pose.position, ahead, m_clearance) + forward * mix(0.4F, 1.0F, m_clearance);
    m_viewpoint.fieldOfView += std::min(length(m_lookAhead), 40.0F) * kSpeedWidening;
}

void Camera::fly(const Input& input, float seconds)
{
    const Vec3 ahead = forwardOf(m_yaw);
    const Vec3 way = ahead * (float(input.throttle) / Input::kFullThrottle) +
                     cross(ahead, kUp) * (float(input.steer) / Input::kFullSteer) +
                     kUp * (float(input.fire) - float(input.handbrake));
    m_viewpoint.target += way * (kFlyingSpeed * seconds);
    m_viewpoint.eye =
        m_viewpoint.target + (kUp * sine(m_pitch) - ahead * cosine(m_pitch)) * m_distance;
}

void Camera::orbit(float yaw, float pitch, float zoom)
{
    if (m_mode == Mode::Free) {
        m_yaw = wrapped(m_yaw + yaw);
        m_pitch = std::clamp(m_pitch + pitch, 0.0F, 1.5F);
        m_distance = std::clamp(m_distance * zoom, 3.0F, 200.0F);
    }
}

} // namespace kb
