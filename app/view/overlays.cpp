#include "app/view/overlays.h"

#include "app/view/kart_rig.h"
#include "sim/driving.h"

namespace kb {
namespace {

constexpr Time kMarkLifetime{1.5};
constexpr float kLineWidth = 0.045F;

void addLine(Instances& rods, Vec3 from, Vec3 to, Vec3 colour, float width = kLineWidth)
{
    const Vec3 side = normalized(cross(to - from, kUp), {1, 0, 0});
    rods.add(placement(from, side * width, normalized(cross(side, to - from)) * width, from - to),
             colour);
}

void addRing(Instances& rods, Vec3 centre, Vec3 x, Vec3 y, Vec3 colour)
{
    constexpr int kSegments = 20;
    const auto at = [&](int segment) {
        const float angle = 2 * kPi * float(segment) / kSegments;
        return centre + x * cosine(angle) + y * sine(angle);
    };
    for (int segment = 0; segment < kSegments; ++segment) {
        addLine(rods, at(segment), at(segment + 1), colour);
    }
}

void addSphere(Instances& rods, Vec3 centre, float radius, Vec3 colour)
{
    addRing(rods, centre, {radius, 0, 0}, {0, radius, 0}, colour);
    addRing(rods, centre, {0, radius, 0}, {0, 0, radius}, colour);
    addRing(rods, centre, {0, 0, radius}, {radius, 0, 0}, colour);
}

// With a line to where it will be in a fifth of a second.
void addGhost(Instances& ghosts, Instances& rods, const Kart& kart, Rgb colour)
{
    if (kart.onTrack()) {
        const Body body(kart.motion);
        QMatrix4x4 place = facing(body.position - kUp * kRideHeight, body.forward);
        place.scale(1.02F); // so that one in the drawn kart's very place still shows
        ghosts.add(place, channelsOf(colour), 0.4F);
        addLine(rods, body.position, body.position + body.velocity * 0.2F, channelsOf(colour));
    }
}

void addArrow(Instances& rods, Vec3 from, Vec3 span, Rgb colour)
{
    constexpr float kWidth = 0.09F;
    if (length(span) < 0.15F) {
        return;
    }
    const Vec3 back = normalized(span) * -0.3F;
    const Vec3 aside = normalized(cross(span, kUp), {1, 0, 0}) * 0.18F;
    for (const Vec3 start : {from, from + span + back + aside, from + span + back - aside}) {
        addLine(rods, start, from + span, channelsOf(colour), kWidth);
    }
}

// A metre stands for a kilonewton. They start clear of the body, which would hide them.
void addForces(Instances& rods, const DrawnKart& kart, const Picture& picture)
{
    const Forces forces = forcesOn(kart.state, *picture.arena, picture.tuning);
    const Body body = bodyOf(kart.pose);
    const Vec3 low = body.position - kUp * 0.75F;
    const auto add = [&](Vec3 at, Vec3 force, Rgb colour) {
        addArrow(rods, at + normalized(force, {}) * 0.9F, force * 0.001F, colour);
    };
    add(low + body.forward * kHalfWheelbase, forces.front.sideways, kFrontColour);
    add(low - body.forward * kHalfWheelbase, forces.rear.sideways, kRearColour);
    add(body.position + kUp * 0.6F, forces.drive, 0xffffff);
    add(low, forces.drag, 0xff4136);
    const Ground ground = castWheelRays(body, *picture.arena);
    for (size_t corner = 0; corner < ground.wheels.size(); ++corner) {
        const Vec3 foot = mix(body.position, ground.wheels[corner].mount, 1.7F) - kUp * kRideHeight;
        addArrow(rods, foot, kUp * (forces.wheelLoads[corner] * 0.001F), 0x7b7bff);
    }
}

void addLap(Instances& ghosts, Instances& rods, const Lap& lap, Time time, Rgb colour, float width)
{
    constexpr size_t kStride = 6;
    const Vec3 down = kUp * (width - kRideHeight);
    for (size_t tick = kStride; tick < lap.size(); tick += kStride) {
        const Kart& from = lap[tick - kStride];
        if (from.onTrack() && lap[tick].onTrack() && from.life == lap[tick].life) {
            addLine(rods, from.position() + down, lap[tick].position() + down, channelsOf(colour),
                    width);
        }
    }
    if (!lap.empty()) {
        addGhost(ghosts, rods, lap[size_t(time / kTickTime) % lap.size()], colour);
    }
}

void addWheelRays(Instances& rods, const Pose& pose, const Arena& arena)
{
    for (const Wheel& wheel : castWheelRays(bodyOf(pose), arena).wheels) {
        addLine(rods, wheel.mount, wheel.ground, channelsOf(wheel.touching ? 0x35f07a : 0xff4136),
                0.07F);
        if (wheel.touching) {
            addRing(rods, wheel.ground + kUp * 0.02F, {0.42F, 0, 0}, {0, 0, 0.42F},
                    channelsOf(0x35f07a));
        }
    }
}

} // namespace

void Overlays::draw(const Picture& picture, Instances& ghosts, Instances& rods)
{
    for (size_t seat = 0; seat < picture.frame.karts.size(); ++seat) {
        const DrawnKart& kart = picture.frame.karts[seat];
        if (choice.serverGhosts) {
            addGhost(ghosts, rods, picture.confirmed.karts[seat], kServerGhost);
        }
        if (choice.predictedGhosts && seat < picture.predicted.size()) {
            addGhost(ghosts, rods, picture.predicted[seat], kPredictedGhost);
        }
        if (choice.drawnGhosts && kart.visible()) {
            addSphere(rods, kart.pose.position, kHullRadius, channelsOf(kDrawnGhost));
        }
        if (choice.wheelRays && kart.visible()) {
            addWheelRays(rods, kart.pose, *picture.arena);
        }
    }
    if (choice.forces && picture.followedKart()) {
        addForces(rods, *picture.followedKart(), picture);
    }
    m_lapTime += picture.elapsed;
    addLap(ghosts, rods, choice.laps[0], m_lapTime, kPresetColours[0], 0.12F);
    addLap(ghosts, rods, choice.laps[1], m_lapTime, kPresetColours[1], 0.14F);
    if (picture.examined) {
        addGhost(ghosts, rods, picture.examined->predicted, kPredictedGhost);
        addGhost(ghosts, rods, picture.examined->actual, kServerGhost);
    }

    std::erase_if(m_marks, [&](Mark& mark) {
        return (mark.left -= picture.elapsed) <= Time{} || !choice.hitSpheres;
    });
    for (const Mark& mark : m_marks) {
        const float radius =
            kHullRadius + picture.tuning["blaster.radius"] + picture.tuning["blaster.lag_radius"];
        addSphere(rods, mark.hit.seenAt.vector(), radius, paintOf(mark.hit.seat, picture));
    }
    for (const Command& hit : picture.rewoundHits) {
        m_marks.push_back({hit, kMarkLifetime});
    }
}

} // namespace kb
