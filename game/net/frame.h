// What is drawn: plain poses, for any time between two worlds.
#pragma once

#include "sim/world.h"

namespace kb {

struct Pose {
    Vec3 position;
    Vec3 velocity;
    float heading = 0;
    float steering = 0;

    static Pose of(const Motion& motion)
    {
        return {motion.position.vector(), motion.velocity.vector(), motion.headingAngle(),
                fromFixed(motion.steering)};
    }
};

struct DrawnKart {
    Pose pose;
    Kart state;       // on the tick before the time that it is drawn at
    double delay = 0; // ticks behind the frame's time

    bool visible() const { return state.onTrack(); }
};

// Whether a kart blew up or fell between two of its states.
inline bool isWrecked(const Kart& before, const Kart& after)
{
    return before.onTrack() && !after.onTrack() && after.state != KartState::Empty &&
           after.life == before.life;
}

struct DrawnShot {
    Seat owner = NoSeat;
    int32_t serial = 0;
    Weapon weapon = Weapon::Blaster;
    Vec3 position;
    Vec3 direction;
    float travelled = 0; // metres
    float age = 0;       // ticks
    Seat target = NoSeat;
};

struct Frame {
    Moment time;
    std::vector<DrawnKart> karts; // by seat
    std::vector<DrawnShot> shots;
};

enum class Shots : uint8_t { Bullets, Others };

// The worlds on either side of a moment. Past the last one known, both are that one.
struct Bracket {
    const World& before;
    const World& after;
    Moment moment;

    DrawnKart kart(Seat seat) const;
    void addShots(Seat owner, Shots which, std::vector<DrawnShot>& shots) const;
};

// For worlds in the order of their ticks. There must be one.
template <class List>
Bracket bracketIn(const List& worlds, Moment moment)
{
    const auto later = std::ranges::upper_bound(worlds, moment.tick, std::less(), &World::tick);
    if (later == worlds.begin()) {
        return {*later, *later, {later->tick}};
    }
    return {*(later - 1), later == worlds.end() ? *(later - 1) : *later, moment};
}

} // namespace kb
