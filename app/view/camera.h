// Where the arena is seen from: behind a kart, circling the whole arena, or wherever the user
// flies.
#pragma once

#include "app/match/picture.h"

#include <QMatrix4x4>
#include <QPointF>

namespace kb {

struct Viewpoint {
    Vec3 eye;
    Vec3 target;
    float fieldOfView = 60; // degrees, top to bottom

    Vec3 forward() const { return normalized(target - eye, {0, 0, -1}); }
    Vec3 right() const { return normalized(cross(forward(), kUp), {1, 0, 0}); }
    Vec3 up() const { return cross(right(), forward()); }

    // As shares of the view's width and height, from its top left. None if behind the eye.
    std::optional<QPointF> project(Vec3 point, float aspect) const;
};

struct CameraControls {
    Tuning local;
    Input flying; // moves the free camera
    bool lookingBack = false;
    bool shakes = true;
};

class Camera {
public:
    // The seconds are real ones.
    void update(const Picture& picture, const CameraControls& controls, float seconds);
    // A blow, from 0 to 1.
    void jolt(float strength) { m_shake = std::max(m_shake, strength); }

    // The free camera's mouse: radians to turn, and a factor of its distance.
    void orbit(float yaw, float pitch, float zoom);

    const Viewpoint& viewpoint() const { return m_shaken; }

private:
    enum class Mode : uint8_t { Showroom, Overview, Chase, Wreck, Free };

    void admire(const Pose& pose, const Arena& arena, float seconds);
    void shake(bool enabled, float seconds);
    void circle(const Arena& arena, float seconds);
    void chase(const DrawnKart& kart, const Arena& arena, const CameraControls& controls,
               float seconds, bool cut);
    void fly(const Input& input, float seconds);

    Viewpoint m_viewpoint;
    Viewpoint m_shaken;
    float m_shake = 0;
    float m_shakePhase = 0;
    bool m_lookingBack = false;
    Mode m_mode = Mode::Overview;
    float m_yaw = 0.6F;
    float m_pitch = 0;
    float m_distance = 0;
    float m_height = 0;    // of the kart, lagging
    float m_clearance = 1; // share of the way out from the kart that is free of walls
    Vec3 m_lookAhead;
    Vec3 m_lastPosition;
};

} // namespace kb
