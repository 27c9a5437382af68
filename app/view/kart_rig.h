// What a kart does only for the eye: it pitches, leans, turns its wheels, skids, smokes and casts a
// shadow.
#pragma once

#include "app/view/scenery.h"
#include "sim/body.h"

namespace kb {

Body bodyOf(const Pose& pose);
// From 0 to 1: how hard its rear tyres slide or lock.
float skidOf(const DrawnKart& kart, const Ground& ground);

class KartRig {
public:
    void draw(Seat seat, const Scenery& scenery);
    void flash() { m_flash = 1; }

private:
    // One kart in one frame.
    struct Posed {
        Seat seat;
        const DrawnKart& kart;
        Body body;
        Ground ground;
        Vec3 paint;
        QMatrix4x4 chassis;

        Vec3 pointAt(Vec3 local) const { return fromQt(chassis.map(toQt(local))); }
    };

    void settle(const Body& body, const Ground& ground, float seconds, bool cut);
    void drawChassis(const Posed& posed, QMatrix4x4 place, const Scenery& scenery) const;
    void drawWheels(const Posed& posed, const Scenery& scenery) const;
    void drawSkid(const Posed& posed, const Scenery& scenery);
    static void drawShadow(const Body& body, const Scenery& scenery);
    static void drawPowers(const Posed& posed, const Scenery& scenery);
    static void drawCondition(const Posed& posed, const Scenery& scenery);

    Kart m_last;
    Vec3 m_up = kUp;
    Vec3 m_lean;
    Vec3 m_velocity;
    float m_wheelAngle = 0;
    float m_flash = 0;
    std::array<std::optional<Vec3>, 2> m_skidEnds; // of the rear wheels' marks
};

} // namespace kb
