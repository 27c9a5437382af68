// Every tunable, declared once. Sliders, files, the wire and validation all read this table.
#pragma once

#include <array>
#include <string_view>

namespace kb {

struct Parameter {
    std::string_view name; // group.key
    float standard;
    float min;
    float max;
    std::string_view unit;
    std::string_view help;

    constexpr std::string_view group() const { return name.substr(0, name.find('.')); }
    constexpr std::string_view key() const { return name.substr(name.find('.') + 1); }

    // The rules round these, so a slider offers nothing between whole numbers.
    constexpr bool isWhole() const
    {
        return unit == "hp" || (unit.empty() && (group() == "rules" || group() == "pickups"));
    }

    // The nearest value in range that has so many digits, as a person would type it.
    float rounded(float value, int digits) const;

    // Local values change only what one player sees, so they never reach the room.
    constexpr bool isLocal() const { return group() == "camera" || group() == "net"; }
    constexpr bool allows(double value) const { return value >= min && value <= max; }
};

// clang-format off
inline constexpr auto kParameters = std::to_array<Parameter>({
    {"engine.force", 2700, 1000, 8000, "N", "Push at full throttle: the launch and, with drag, the top speed."},
    {"engine.reverse_force", 2200, 1000, 5000, "N", "Push when reversing."},
    {"engine.reverse_speed", 9, 3, 20, "m/s", "Speed at which the push in reverse runs out."},
    {"engine.brake_force", 5000, 1000, 12000, "N", "How hard the brake stops the kart."},

    {"body.mass", 200, 100, 400, "kg", "Heavier karts gather and lose speed slowly, and shrug off shots."},
    {"body.yaw_radius", 0.65F, 0.5F, 1.2F, "m", "How far out the mass sits. Larger turns in lazily and swings wide."},
    {"body.rolling_resistance", 400, 50, 800, "N", "Steady loss that brings a coasting kart to rest."},

    {"tyres.grip", 1.4F, 0.4F, 3, "", "Most sideways force per unit of load. Higher corners tighter."},
    {"tyres.rear_bias", 1.25F, 0.8F, 1.8F, "", "Rear grip over front grip. Low is tail-happy, high is safe."},
    {"tyres.peak_slip", 7, 3, 15, "deg", "Slip angle of best grip. Low is sharp, high is soft."},
    {"tyres.slide_slip", 22, 16, 60, "deg", "Slip angle at which a tyre is fully sliding."},
    {"tyres.slide_grip", 0.88F, 0.4F, 1, "", "Share of the grip that a sliding tyre keeps."},
    {"tyres.throttle_slide", 0.35F, 0, 0.7F, "", "Grip that the throttle takes from a sliding rear. Higher holds a drift."},
    {"tyres.handbrake_grip", 0.6F, 0.1F, 1, "", "Share of the rear grip left under the handbrake."},
    {"tyres.ice_grip", 0.3F, 0.1F, 1, "", "Share of the grip left on a slippery surface."},

    {"steering.lock", 32, 10, 45, "deg", "Angle of the front wheels at walking pace."},
    {"steering.fast_lock", 13, 3, 30, "deg", "Angle of the front wheels at speed."},
    {"steering.fast_speed", 20, 5, 50, "m/s", "Speed at which the fast lock is reached."},
    {"steering.rate", 7, 2, 30, "1/s", "How quickly a key winds on full lock."},
    {"steering.countersteer", 1.3F, 0, 2, "", "How far the front wheels follow a slide. Above 1 a slide catches itself."},
    {"steering.anticipation", 0.06F, 0, 0.2F, "s", "How far ahead of a slide's swing they steer. Higher steadies a drift."},

    {"suspension.frequency", 2.6F, 1.5F, 4, "Hz", "Spring stiffness. Low floats, high follows every edge."},
    {"suspension.damping", 0.7F, 0.2F, 1, "", "Low bounces after a landing, 1 settles at once."},

    {"air.gravity", 20, 4, 40, "m/s²", "Pull downward. It also presses the tyres on the ground."},
    {"air.drag", 4.6F, 1, 20, "N/(m/s)²", "Loss that grows with speed, and sets the top speed."},
    {"air.downforce", 2.5F, 0, 10, "N/(m/s)²", "Extra tyre load that grows with speed."},
    {"air.spin_fade", 2.5F, 0.5F, 10, "1/s", "How quickly a flying kart stops turning."},

    {"bumps.kart_bounce", 0.4F, 0, 1, "", "Share of the closing speed with which two karts part."},
    {"bumps.wall_bounce", 0.15F, 0, 0.8F, "", "Share of its speed into a wall that a kart gets back."},
    {"bumps.wall_friction", 0.08F, 0, 0.6F, "", "Speed that scraping along a wall costs."},
    {"bumps.leverage", 0.35F, 0, 0.8F, "m", "How much a glancing blow turns the kart."},
    {"bumps.ram_speed", 14, 5, 60, "m/s", "Speed at which driving into a kart begins to hurt it."},
    {"bumps.ram_damage", 14, 0, 100, "hp", "Health that such a ram takes. A faster one takes more."},

    {"boost.force", 3600, 0, 8000, "N", "Extra push of any boost."},
    {"boost.item_time", 1.6F, 0.2F, 5, "s", "How long the boost item pushes."},
    {"boost.pad_time", 0.9F, 0.1F, 5, "s", "How long a boost pad pushes."},
    {"boost.drift_time", 0.9F, 0.3F, 5, "s", "How long a drift must be held to earn a boost. Twice that earns a double one."},
    {"boost.drift_reward", 0.6F, 0, 3, "s", "How long that boost pushes."},

    {"blaster.damage", 10, 1, 100, "hp", "Health that one bullet takes."},
    {"blaster.interval", 0.18F, 0.08F, 1, "s", "Time between shots."},
    {"blaster.speed", 90, 40, 200, "m/s", "Slower bullets need more lead."},
    {"blaster.range", 55, 10, 120, "m", "How far a bullet flies."},
    {"blaster.radius", 0.3F, 0.05F, 1, "m", "Size of a bullet. Larger forgives poor aim."},
    {"blaster.lag_radius", 0.3F, 0, 0.3F, "m", "Extra size that the server allows for what the shooter saw."},
    {"blaster.knockback", 160, 0, 2000, "N·s", "Shove from one bullet."},
    {"blaster.knockback_time", 0.25F, 0.02F, 1, "s", "How long that shove lasts. Short is sharp, and corrects the victim more."},

    {"rocket.damage", 55, 1, 200, "hp", "Health that a direct hit takes."},
    {"rocket.interval", 0.6F, 0.2F, 3, "s", "Time between rockets."},
    {"rocket.speed", 42, 20, 100, "m/s", "Slower rockets can be dodged."},
    {"rocket.range", 90, 20, 150, "m", "How far a rocket flies before it bursts."},
    {"rocket.radius", 0.5F, 0.1F, 2, "m", "How near a kart sets a rocket off."},
    {"rocket.splash", 6, 1, 15, "m", "Reach of the blast."},
    {"rocket.knockback", 2200, 0, 8000, "N·s", "Shove at the centre of the blast."},

    {"missile.damage", 60, 1, 200, "hp", "Health that a direct hit takes. Its blast is a rocket's."},
    {"missile.speed", 38, 15, 80, "m/s", "Slower missiles give more warning."},
    {"missile.turn_rate", 75, 10, 360, "deg/s", "How sharply it follows. Lower is easier to swerve from."},
    {"missile.range", 130, 30, 200, "m", "How far it flies before it bursts."},

    {"mine.damage", 50, 1, 200, "hp", "Health that driving over one takes. Its blast is a rocket's."},
    {"mine.radius", 1.2F, 0.4F, 4, "m", "How near a kart's hull sets one off."},
    {"mine.lifetime", 40, 5, 60, "s", "How long one lies before it fizzles out."},

    {"shockwave.damage", 30, 1, 200, "hp", "Health that it takes from a kart close by."},
    {"shockwave.radius", 13, 3, 30, "m", "Its reach. It also destroys rockets, missiles and mines there."},
    {"shockwave.knockback", 2400, 0, 8000, "N·s", "Shove on a kart close by."},
    {"shockwave.charge_time", 0.3F, 0.05F, 2, "s", "Warning before it goes off. Short corrects its victims more."},

    {"pickups.repair", 50, 1, 200, "hp", "Health that a repair gives back."},
    {"pickups.rockets", 3, 1, 9, "", "Rockets in one pickup."},
    {"pickups.mines", 3, 1, 9, "", "Mines in one pickup."},
    {"pickups.shield_time", 5, 1, 20, "s", "How long a shield stops all harm."},
    {"pickups.return_time", 10, 1, 60, "s", "How long a pad stays empty."},
    {"pickups.reach", 2.2F, 1, 4, "m", "How near a kart must pass."},

    {"rules.health", 100, 10, 500, "hp", "Health of a fresh kart."},
    {"rules.round_time", 240, 10, 1800, "s", "Longest that a round lasts."},
    {"rules.knockouts", 12, 1, 200, "", "Eliminations that win a free-for-all."},
    {"rules.team_knockouts", 20, 1, 500, "", "Eliminations that win a team battle."},
    {"rules.lives", 3, 1, 9, "", "Lives in last kart standing."},
    {"rules.captures", 3, 1, 20, "", "Captures that win capture the flag."},
    {"rules.flag_return_time", 10, 1, 60, "s", "How long a dropped flag lies before it goes home."},
    {"rules.countdown_time", 3, 1, 10, "s", "Wait on the grid before a round."},
    {"rules.results_time", 12, 1, 60, "s", "Pause between rounds, for the results and the vote."},
    {"rules.join_time", 1.5F, 0.5F, 10, "s", "How long a newcomer looks over the arena."},
    {"rules.burn_time", 0.4F, 0, 2, "s", "How long a beaten kart fights on before it blows up."},
    {"rules.respawn_time", 2, 0.5F, 10, "s", "Wait after being blown up."},
    {"rules.protection_time", 2, 0, 10, "s", "How long a fresh kart cannot be hurt."},
    {"rules.rescue_time", 1.5F, 0.5F, 2.5F, "s", "How long a kart lies stuck before it is put back."},
    {"rules.blame_time", 5, 0, 20, "s", "How long after a hit or bump a fall is credited to whoever gave it."},

    {"camera.distance", 7, 3, 15, "m", "How far behind the kart the camera sits."},
    {"camera.height", 2.6F, 0.5F, 10, "m", "How far above the kart it sits."},
    {"camera.lag", 0.16F, 0.01F, 1, "s", "How late it swings round behind the kart."},
    {"camera.look_ahead", 0.16F, 0, 1, "s", "How far along the velocity it looks."},
    {"camera.field_of_view", 58, 35, 100, "deg", "Angle of view, top to bottom."},

    {"net.error_threshold", 0, 0, 2, "m", "Own-kart error that is left uncorrected."},
    {"net.smoothing_time", 120, 10, 1000, "ms", "How long a correction takes to fade from view."},
    {"net.snap_distance", 3, 0.1F, 20, "m", "A larger correction is shown at once."},
    {"net.input_margin", 14, 0, 200, "ms", "How early inputs should arrive, beyond the jitter."},
    {"net.interpolation_margin", 22, 0, 300, "ms", "Wait for snapshots, beyond their interval and the jitter."},
    {"net.extrapolation_time", 100, 0, 500, "ms", "How long interpolated karts drive on without news."},
    {"net.input_delay", 33, 0, 500, "ms", "Among peers: how long inputs wait, for smaller rollbacks. Lockstep waits at least a round trip."},
});
// clang-format on

} // namespace kb
