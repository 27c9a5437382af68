// A world as the inputs and commands that lead to it from an earlier one. The reader takes those
// steps itself, and a checksum tells it whether it came to the same place.
#pragma once

#include "wire/state.h"

namespace kb {

inline constexpr int32_t kMostSteps = 63;

uint32_t checksumOf(const World& world);

struct Steps {
    AppliedTick& at(Tick tick) { return ticks[tick.count % ticks.size()]; }
    const AppliedTick& at(Tick tick) const { return ticks[tick.count % ticks.size()]; }
    // Those of a baseline are what the next tick's are coded against.
    void holdInputsOf(const World& world);
    // Whether the checksum is that world's, and it is one that could have been sent as a state.
    bool leadTo(const World& world) const;

    std::array<AppliedTick, kMostSteps + 1> ticks;
    Tick last;
    uint32_t checksum = 0; // of the world after the last
};

// The baseline is at most kMostSteps before the last. Where a bullet's target was seen is left out.
void encodeSteps(const Steps& steps, Tick baseline, Bytes& out);

Decoded decodeSteps(ByteView bytes, const BaselineFinder& findBaseline, Steps& steps,
                    StateBits& bits);

} // namespace kb
