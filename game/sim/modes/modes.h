// The ways to win. Each mode is one file, which gives only the rules that it has.
#pragma once

#include "sim/step.h"

namespace kb {

struct ModeRules {
    std::string_view key; // on command lines
    std::string_view title;
    std::string_view goal; // %1 stands for the target
    bool hasTeams = false;
    ParameterName target;
    bool targetGrowsInACrowd = false; // a score that every kart adds to would be reached at once

    // For a kart that enters a round, at its start or later.
    void (*enter)(const World&, Kart&, const Tuning&) = [](const World&, Kart&, const Tuning&) {};
    bool (*mayRespawn)(const Kart&) = [](const Kart&) { return true; };
    // The rest apply only during the fight.
    void (*noteWreck)(World&, Seat victim) = [](World&, Seat) {};
    void (*tick)(const StepContext&) = [](const StepContext&) {};
    bool (*isDecided)(const World&, int32_t target) = [](const World& world, int32_t score) {
        return std::ranges::max(world.round.sides, {}, &Side::score).score >= score;
    };
};

extern const ModeRules kFreeForAll;
extern const ModeRules kTeamBattle;
extern const ModeRules kLastKart;
extern const ModeRules kCaptureTheFlag;

// In the order of Mode.
inline constexpr std::array kModes{&kFreeForAll, &kTeamBattle, &kLastKart, &kCaptureTheFlag};

inline const ModeRules& rulesOf(Mode mode)
{
    return *kModes[size_t(mode)];
}

// On the ground, under its carrier or where it stands or lies.
Vec3 flagPlace(const World& world, const Arena& arena, Team team);

} // namespace kb
