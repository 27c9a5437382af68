// A world and its recent events as bytes: whole, or as a lossless delta against an earlier world
// that has been carried forward without `step`, so that a desync cannot break the decoding.
#pragma once

#include "sim/events.h"
#include "wire/bits.h"

#include <functional>

namespace kb {

inline constexpr int32_t kOldestBaseline = 1023; // ticks
inline constexpr size_t kMaxEventsInState = 4096;
inline constexpr size_t kMaxCommandsInTick = kMaxProjectiles + 3 * kMaxSeats;

// The low bits of a tick: enough when both sides know the time to within minutes.
struct ShortTick {
    ShortTick() = default;
    explicit ShortTick(Tick tick) : low(uint16_t(tick.count)) {}

    Tick near(Tick known) const { return known + int16_t(low - uint16_t(known.count)); }
    bool operator==(const ShortTick&) const = default;

    uint16_t low = 0;
};

// Where a snapshot's bits went.
struct StateBits {
    int header = 0;
    std::array<int, kMaxSeats> karts{};
    int projectiles = 0;
    int pickups = 0;
    int events = 0;
    bool full = false;
};

struct State {
    World world;
    Events events;
    StateBits bits;
};

// The baseline is null, or an earlier world of the same room.
void encodeState(const World& world, const Events& events, const World* baseline, Bytes& out);

enum class Decoded : uint8_t { Fine, NoBaseline, Malformed };
using BaselineFinder = std::function<const World*(ShortTick)>;

Decoded decodeState(ByteView bytes, const BaselineFinder& findBaseline, State& state);

} // namespace kb
