// A small random sequence that is the same under every compiler and library.
#pragma once

#include <cstdint>

namespace kb {

struct Random {
    uint32_t state = 1;

    // A counter through an avalanche mix: any seed will do, and near seeds are unrelated.
    uint32_t next()
    {
        state += 0x9e3779b9U;
        uint32_t bits = (state ^ (state >> 16U)) * 0x85ebca6bU;
        bits = (bits ^ (bits >> 13U)) * 0xc2b2ae35U;
        return bits ^ (bits >> 16U);
    }
    float between(float low, float high)
    {
        return low + (high - low) * (float(next() >> 8U) / 16777216);
    }
    int below(int count) { return int(next() % uint32_t(count)); }
    bool chance(float share) { return between(0, 1) < share; }
};

} // namespace kb
