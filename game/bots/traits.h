// What sets the three levels apart. All see the same world and drive the same kart.
#pragma once

#include "arena/geometry.h"
#include "sim/skill.h"

namespace kb {

struct Traits {
    int thoughtTicks;   // between changes to its controls
    int reactionTicks;  // before it notices a shot, or the item that it has got
    float topSpeed;     // m/s that it dares
    float lead;         // share of a target's motion that it allows for
    float aimError;     // metres by which its aim wanders
    float triggerShare; // of the time that it is ready to shoot
    float alertShare;   // of the time that it looks out for mines, rockets and missiles
    float swerve = 0;   // how far it turns off its course for a shot
    float cunning = 0;  // from 0 to 1: how much it weighs health in choosing a goal
    bool drifts = false;
};

inline constexpr Traits kEasy{.thoughtTicks = 8,
                              .reactionTicks = 36,
                              .topSpeed = 14,
                              .lead = 0.3F,
                              .aimError = 3.6F,
                              .triggerShare = 0.5F,
                              .alertShare = 0.2F};
inline constexpr Traits kNormal{.thoughtTicks = 5,
                                .reactionTicks = 22,
                                .topSpeed = 21,
                                .lead = 0.7F,
                                .aimError = 2.4F,
                                .triggerShare = 0.72F,
                                .alertShare = 0.6F,
                                .swerve = 20 * kDegree,
                                .cunning = 0.5F};
inline constexpr Traits kHard{.thoughtTicks = 3,
                              .reactionTicks = 12,
                              .topSpeed = 40,
                              .lead = 1,
                              .aimError = 0.2F,
                              .triggerShare = 1,
                              .alertShare = 1,
                              .swerve = 35 * kDegree,
                              .cunning = 1,
                              .drifts = true};

inline const Traits& traitsOf(Skill skill)
{
    return skill == Skill::Easy ? kEasy : skill == Skill::Hard ? kHard : kNormal;
}

} // namespace kb
