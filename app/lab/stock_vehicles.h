// The baseline for the kart step: Bullet's own raycast vehicles, of a kart's size, mass and power,
// in Bullet's own dynamics world.
#pragma once

#include "sim/world.h"
#include "tuning/tuning.h"

namespace kb {

class StockVehicles {
public:
    // There is a vehicle where each of the world's karts is.
    StockVehicles(const Arena& arena, const Tuning& tuning, const World& start);
    ~StockVehicles();

    // Each steers after its kart, and is put where that is if it has overturned or fallen far
    // behind.
    void follow(const World& leaders);
    void step();

    float meanSpeed() const;

private:
    struct Physics;
    std::unique_ptr<Physics> m_physics;
};

} // namespace kb
