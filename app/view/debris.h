// Wheels and scraps that tumble through the arena, in Bullet's dynamics. They are only for the eye,
// and live in a pool of fixed size.
#pragma once

#include "app/view/models.h"
#include "sim/random.h"

#include <QMatrix4x4>

namespace kb {

class Debris {
public:
    Debris();
    ~Debris();

    // Also clears away what there is.
    void setArena(const Arena& arena);
    void clear();

    // The model is a wheel or a scrap.
    void scatter(Model model, int count, Vec3 place, Vec3 velocity, Vec3 paint);
    void advance(float seconds, float gravity);
    void forEach(const std::function<void(Model, const QMatrix4x4&, Vec3 paint)>& draw) const;

private:
    struct Physics;

    std::unique_ptr<Physics> m_physics;
    Random m_random;
};

} // namespace kb
