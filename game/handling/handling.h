// The handling sheet: standard manoeuvres, driven by the real `step` on level ground.
#pragma once

#include "tuning/tuning.h"

#include <cstdint>
#include <vector>

namespace kb {

enum class Manoeuvre : uint8_t { TopSpeed, Launch, Braking, Turn, Drift, Jump };

struct ManoeuvreInfo {
    Manoeuvre manoeuvre;
    std::string_view key; // in files and on command lines
    std::string_view title;
    std::string_view unit;
    std::string_view plot; // what its curve shows
    std::string_view method;
};

// clang-format off
inline constexpr auto kManoeuvres = std::to_array<ManoeuvreInfo>({
    {Manoeuvre::TopSpeed, "top_speed_mps", "Top speed", "m/s", "Launch: m/s by s", "Full throttle from rest, until the speed stops rising."},
    {Manoeuvre::Launch, "time_to_top_speed_s", "Time to top speed", "s", "Launch: m/s by s", "From rest to 95% of the top speed."},
    {Manoeuvre::Braking, "braking_distance_m", "Braking distance", "m", "Braking: m/s by m", "Full brake from the top speed to rest."},
    {Manoeuvre::Turn, "turn_radius_m", "Turn radius", "m", "Turn, from above: m", "Full throttle and full lock from the top speed: the radius of the path from 4 to 8 s."},
    {Manoeuvre::Drift, "drift_angle_deg", "Held drift angle", "deg", "Drift: deg by s", "The same, with the handbrake for the first half second: the mean slide from 1 to 3 s."},
    {Manoeuvre::Jump, "jump_distance_m", "Jump distance", "m", "Jump: height by m", "At the top speed over a ramp 1.5 m high and 7 m long: from its lip to the landing."},
});
// clang-format on

struct Trial {
    struct Point {
        float x = 0;
        float y = 0;
    };

    float figure = 0;
    std::vector<Point> curve;
};

using HandlingSheet = std::array<Trial, kManoeuvres.size()>;

Trial drive(Manoeuvre manoeuvre, const Tuning& tuning);
HandlingSheet measureHandling(const Tuning& tuning);

} // namespace kb
