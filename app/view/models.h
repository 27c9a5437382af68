// The game's models, built from simple shapes. Each faces -Z. Where a vertex's style is 1, it takes
// its instance's colour.
#pragma once

#include "app/view/mesh.h"

namespace kb {

inline constexpr float kWheelRadius = 0.3F;
inline constexpr Vec3 kMuzzle{0, 0.82F, -1.25F}; // on the kart, which stands on the origin
inline constexpr Vec3 kScrapSize{0.5F, 0.12F, 0.34F};

enum class Model : uint8_t {
    Kart,
    Wheel,
    Scrap,
    Rocket,
    Missile,
    Mine,
    Repair,
    Crate,
    Coil,
    Shield,
    Arrows,
    Pennant, // the first team's flag
    Banner,  // the second's
};

inline constexpr size_t kModelCount = size_t(Model::Banner) + 1;

Vertices verticesOf(Model model);
// From the origin to -Z, one metre each way.
Vertices rodModel();
// From -1 to 1 in X and Y.
Vertices spriteModel();

} // namespace kb
