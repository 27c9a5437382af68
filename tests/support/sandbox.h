// A world to put karts into by hand and step, with no network.
#pragma once

#include "sim/body.h"
#include "sim/random.h"
#include "sim/step.h"

namespace kb {

inline constexpr Input kFullThrottle{.throttle = Input::kFullThrottle};
inline constexpr Input kFullBrake{.throttle = -Input::kFullThrottle};
inline constexpr Input kFullRight{.steer = Input::kFullSteer, .throttle = Input::kFullThrottle};

// An arena's text: 900 m of level floor, with two spawn points facing each other along Z.
std::string flatArena(float spawnsApart = 40);
std::string boxAt(Vec3 at, Vec3 size, float turnDegrees = 0, const char* kind = "box");

// Each value is at an end of its range half of the time.
Tuning randomTuning(Random& random);
Input randomInput(Random& random);

struct Sandbox {
    explicit Sandbox(const std::string& arenaText = flatArena(), int seats = 1);

    // On the track, with its wheels at this point.
    Kart& place(int seat, Vec3 ground, float heading = 0, float speed = 0);

    void tick();
    void run(float seconds);
    void drive(const Input& input, float seconds);

    Kart& kart(int seat = 0) { return world.karts[seat]; }
    Body body(int seat = 0) const { return Body(world.karts[seat].motion); }
    float speed(int seat = 0) const { return length(body(seat).velocity); }
    float slideDegrees() const;
    int count(Event::Kind kind) const
    {
        return int(std::ranges::count(events, kind, &Event::kind));
    }

    std::shared_ptr<const Arena> arena;
    Tuning tuning;
    World world;
    std::vector<Input> inputs;
    std::vector<Command> commands; // for the next tick
    Events events;                 // of all ticks
    int escapes = 0;
};

} // namespace kb
