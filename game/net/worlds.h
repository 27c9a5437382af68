// Keeping past worlds without asking for memory each time.
#pragma once

#include "net/recycling_queue.h"
#include "sim/world.h"

namespace kb {

// In the order of their ticks.
using Worlds = RecyclingQueue<World>;

// For each kart. Lists of projectiles begin with room for these, so a fight does not grow them.
inline constexpr size_t kUsualMostProjectiles = 20;

// A plain copy has room for no more projectiles than it holds.
inline World& copyInto(World& copy, const World& world)
{
    copy.projectiles.reserve(
        std::max(world.projectiles.capacity(), kUsualMostProjectiles * world.karts.size()));
    return copy = world;
}

} // namespace kb
