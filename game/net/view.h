// When a viewer sees another kart, and what a bullet hits there. The client draws with these
// functions and the server rewinds with them, which is why a hit that was seen counts.
#pragma once

#include "wire/messages.h"

namespace kb {

inline constexpr std::array<std::string_view, 3> kViewNames{"interpolate", "predict", "blend"};

// How many ticks behind the viewer's present a kart is drawn. The target's position is the one at
// the full delay, which both sides know exactly; it has none if it was not on the track.
double viewDelay(View view, double fullDelay, Vec3 viewer, std::optional<Vec3> delayedTarget);

// The share of its next move after which a bullet meets a hull, unless a wall is between them.
std::optional<float> bulletMeetsHull(const Projectile& bullet, Vec3 hull, float bulletRadius,
                                     const Arena& arena);

// For a world that nobody sees late: the hits of the move that its bullets make next.
void findDirectHits(const World& world, const Arena& arena, const Tuning& tuning,
                    std::vector<Command>& hits);

} // namespace kb
