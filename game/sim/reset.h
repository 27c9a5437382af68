// The reset that a player requests when trapped. It is no escape from a fight: the kart must stand
// still, out of combat, for a delay in which any enemy can interrupt it.
#pragma once

#include "sim/step.h"

namespace kb {

// What a requested reset is waiting for. The first four restart its delay.
enum class ResetBlocker : uint8_t {
    Moving,
    Attacked,
    Firing,
    Shielded,
    Missile,
    Enemy,
    Delay,
    None
};

struct ResetStatus {
    ResetBlocker blocker = ResetBlocker::None;
    int32_t remainingTicks = 0; // if the blocker is Enemy or Delay
};

// For a kart whose resetRequestTicks is not 0.
ResetStatus getResetStatus(const World& world, Seat slot, const Arena& arena, const Tuning& tuning);

// Handles the kart's reset presses, and returns true when its reset is due.
bool advanceReset(const StepContext& context, Seat slot);

} // namespace kb
