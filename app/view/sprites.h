// Soft shapes for sprite.frag: glows, smoke, trails, rings and the shadows of karts, in one draw
// call.
#pragma once

#include "app/view/camera.h"
#include "app/view/instances.h"

namespace kb {

struct Look {
    static constexpr float kStrip = 2; // a squareness that leaves the ends open, to join others

    Vec3 colour;
    float opacity = 1;
    float glow = 0;     // 0 covers what is behind it, 1 only adds light
    float hardness = 1; // 1 fades from the centre; more keeps a sharper edge
    float hollow = 0;   // share of the radius that is left empty
    float squareness = 0;
};

class Sprites {
public:
    Sprites(Instances& instances, const Viewpoint& viewpoint)
        : m_instances(instances),
          m_eye(viewpoint.eye),
          m_right(viewpoint.right()),
          m_up(viewpoint.up())
    {}

    // Lying in the plane of its two half axes.
    void patch(Vec3 centre, Vec3 x, Vec3 y, const Look& look)
    {
        m_instances.add(placement(centre, x, y, normalized(cross(x, y))), look.colour, look.opacity,
                        {look.glow, look.hardness, look.hollow, look.squareness});
    }

    // Drawn nearer and smaller than it is, so that the ground does not cut it. It fades out near
    // the eye, where it would cover the whole view.
    void disc(Vec3 centre, float radius, Look look)
    {
        const float away = distance(centre, m_eye);
        look.opacity *= shareOf(away, radius + 1, radius + 4);
        if (look.opacity > 0) {
            const float nearer = 1 - radius / away;
            patch(mix(m_eye, centre, nearer), m_right * (radius * nearer), m_up * (radius * nearer),
                  look);
        }
    }

    void streak(Vec3 from, Vec3 to, float radius, const Look& look)
    {
        const Vec3 centre = (from + to) * 0.5F;
        patch(centre, normalized(cross(to - from, m_eye - centre), m_right) * radius, to - centre,
              look);
    }

private:
    Instances& m_instances;
    Vec3 m_eye;
    Vec3 m_right;
    Vec3 m_up;
};

} // namespace kb
