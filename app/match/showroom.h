// What stands behind the menus while there is no match: the player's kart, in an arena.
#pragma once

#include "app/match/picture.h"
#include "shell/files.h"

namespace kb {

struct Showroom {
    // Cheap if it is there already.
    void moveTo(const QString& nameOrPath)
    {
        if (std::exchange(source, nameOrPath) != nameOrPath) {
            arena = loadArena(nameOrPath);
        }
    }

    Picture picture(int colour, Time elapsed) const
    {
        const Place& place = arena->spawnPoints.front();
        const Pose pose{place.ground + kUp * kRideHeight, {}, place.heading + kPi, -0.6F};
        const Kart kart{.state = KartState::Driving, .health = rounded(Tuning{}["rules.health"])};
        return {.arena = arena,
                .frame = {.karts = {{pose, kart}}},
                .confirmed = {.karts = {kart}},
                .roster = {.seats = {{.colour = colour}}},
                .elapsed = elapsed,
                .showroom = true};
    }

    std::shared_ptr<const Arena> arena;
    QString source;
};

} // namespace kb
