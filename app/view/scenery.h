// What the parts of the stage draw with, for the length of one frame.
#pragma once

#include "app/view/baked_light.h"
#include "app/view/batch.h"
#include "app/view/debris.h"
#include "app/view/particles.h"
#include "app/view/shadow_map.h"
#include "app/view/skid_marks.h"

#include <deque>

namespace kb {

struct Scenery {
    static constexpr float kNear = 70; // metres
    static constexpr float kLargestModel = 6;
    static constexpr float kFarthestWheel = 120;

    void put(Model model, const QMatrix4x4& place, Vec3 paint, float flash = 0) const
    {
        Batch& batch = models[size_t(model)];
        const Vec3 origin = fromQt(place.column(3).toVector3D());
        // Quick 3D culls no copy, and without a graphics card every vertex counts.
        const float depth = dot(origin - viewpoint.eye, viewpoint.forward());
        if (depth > -kLargestModel && (model != Model::Wheel || depth < kFarthestWheel)) {
            batch.copies.addPainted(place, paint, flash);
        }
        if (castsShadowAt(origin)) {
            shadows->cast(batch.vertices, place);
        }
    }

    // Where it does not, a soft patch on the ground stands in.
    bool castsShadowAt(Vec3 point) const
    {
        return shadows && shadows->covers(point) && light.isSunlit(point + kUp * 0.7F);
    }

    // Skid marks and debris are kept for here, as their pools would not last a crowd.
    bool isNear(Vec3 point) const { return distance(point, viewpoint.target) < kNear; }

    // Of the match, since the last frame.
    float seconds() const { return float(picture.elapsed.count()); }

    const Picture& picture;
    const Viewpoint& viewpoint;
    std::deque<Batch>& models; // by Model
    Sprites& sprites;
    Particles& particles;
    SkidMarks& skidMarks;
    Debris& debris;
    const BakedLight& light;
    ShadowMap* shadows; // null if they are off
    float spin;         // an angle that turns steadily
};

} // namespace kb
