// The whole state of a match. It holds only integers, so what is sent is exactly what is simulated.
#pragma once

#include "arena/arena.h"
#include "sim/input.h"
#include "sim/tick.h"

#include <vector>

namespace kb {

inline constexpr int kMaxKarts = 64;
// The usual arenas and scores are made for this many. A room with more is a crowd.
inline constexpr int kUsualMostKarts = 12;
inline constexpr int kSpectatorSeats = 3; // a seat without a kart watches
inline constexpr int kMaxSeats = kMaxKarts + kSpectatorSeats;
inline constexpr int kMaxProjectiles = 64 * kMaxKarts;

// The hull is a sphere about the kart's position, which rides this high on its springs.
inline constexpr float kHullRadius = 0.9F;
inline constexpr float kRideHeight = 1.1F;
inline constexpr float kHalfWheelbase = 0.65F;
inline constexpr float kHalfTrack = 0.6F;

inline constexpr float kFixedScale = 1024;
inline constexpr int32_t kFullTurn = 65536;
inline constexpr int32_t kSerialWrap = 1024;
inline constexpr int32_t kLifeWrap = 256;

// How long a kart remembers who touched or hurt it.
inline constexpr int32_t kMemoryTicks = 30;

enum Seat : int32_t { NoSeat = -1, FirstSeat = 0 };

inline Seat& operator++(Seat& seat)
{
    return seat = Seat(seat + 1);
}

enum Team : int32_t { NoTeam = -1, FirstTeam = 0, SecondTeam = 1 };

inline Team rivalOf(Team team)
{
    return Team(1 - team);
}

inline int32_t toFixed(float value)
{
    return rounded(value * kFixedScale);
}

inline float fromFixed(int32_t value)
{
    return float(value) / kFixedScale;
}

struct Fixed3 {
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;

    static Fixed3 from(Vec3 vector)
    {
        return {toFixed(vector.x), toFixed(vector.y), toFixed(vector.z)};
    }
    Vec3 vector() const { return {fromFixed(x), fromFixed(y), fromFixed(z)}; }
    Fixed3 plus(Fixed3 other, int32_t times = 1) const
    {
        return {x + other.x * times, y + other.y * times, z + other.z * times};
    }
    bool operator==(const Fixed3&) const = default;
};

struct Motion {
    Fixed3 position;      // 1/1024 m
    Fixed3 velocity;      // 1/1024 m/s
    int32_t heading = 0;  // 1/65536 turn
    int32_t spin = 0;     // 1/1024 rad/s, positive to the left
    int32_t steering = 0; // 1/1024 of full lock, positive to the right

    float headingAngle() const { return float(int16_t(heading)) * (2 * kPi / kFullTurn); }
    void setHeading(float angle) { heading = uint16_t(rounded(angle * (kFullTurn / (2 * kPi)))); }
    bool operator==(const Motion&) const = default;
};

enum class KartState : int32_t {
    Empty,   // nobody has the seat
    Waiting, // about to spawn
    Driving,
    Burning, // beaten, but fighting on until every client can know when it blows up
    Out,     // has no life left in this round
};

// Those up to the mine are projectiles.
enum class Weapon : int32_t { Blaster, Rocket, Missile, Mine, Shockwave, Ram, Fall };

// One slot's row of the scoreboard.
struct ScoreboardRow {
    int32_t rank = 0; // from 1, over both teams, and shared in a tie; 0 if the slot has no row
    Team team = NoTeam;
    int32_t kills = 0;
    int32_t deaths = 0;
    int32_t score = 0;
    int32_t isVacated = 0; // 1 if a Join or a Leave has cleared the slot since the round ended

    bool operator==(const ScoreboardRow&) const = default;
};

struct Kart {
    Motion motion;
    Input input; // as last applied; clients guess that it is still held

    KartState state = KartState::Empty;
    int32_t stateTicks = 0; // left to wait or burn
    int32_t life = 0;       // changes whenever the kart is put somewhere new
    int32_t spawnPoint = -1;
    int32_t health = 0;
    int32_t protectionTicks = 0;
    int32_t stuckTicks = 0;
    int32_t resetPressesUsed = 0;
    int32_t resetRequestTicks = 0; // until a requested reset expires; 0 without a request
    int32_t resetWaitTicks = 0;    // for which the kart has stood still, out of combat

    int32_t blasterTicks = 0; // until it can fire again
    int32_t itemTicks = 0;
    int32_t firePressesUsed = 0;
    int32_t itemPressesUsed = 0;
    int32_t shots = 0; // the serial number of its next projectile
    Item item = Item::None;
    int32_t ammo = 0;
    int32_t waveTicks = 0; // until its shockwave goes off
    int32_t boostTicks = 0;
    int32_t driftTicks = 0;       // for which the drift has been held
    int32_t driftWindowTicks = 0; // in which a slide becomes a drift, after the handbrake

    Seat touchedBy = NoSeat;
    int32_t touchTicks = 0;
    Seat hurtBy = NoSeat;
    Weapon hurtWith = Weapon::Blaster;
    int32_t hurtTicks = 0;
    Fixed3 push; // 1/1024 m/s, added on each of the next ticks
    int32_t pushTicks = 0;

    Seat blamed = NoSeat; // for a fall
    int32_t blameTicks = 0;

    Team team = NoTeam;
    int32_t kills = 0;
    int32_t deaths = 0;
    int32_t score = 0;         // what the mode counts besides: lives or captures
    int32_t deathHandicap = 0; // added to deaths in a tie-break; see Round::leaverDeaths
    ScoreboardRow result;      // stored when the round ends, and kept until the next countdown

    // Only in a client's copy of a crowd: most of the rest is unknown. See wire/sketch.h.
    bool isSketch = false;

    bool onTrack() const { return state == KartState::Driving || state == KartState::Burning; }
    bool isAllyOf(const Kart& other) const { return team != NoTeam && team == other.team; }
    Vec3 position() const { return motion.position.vector(); }
    bool operator==(const Kart&) const = default;
};

// All but a missile fly straight, so where the arena stops them is worked out once, at launch. A
// mine lies still for its reach.
struct Projectile {
    static constexpr int32_t kReachPerTick = 256;

    Seat owner = NoSeat;
    int32_t serial = 0;
    Weapon weapon = Weapon::Blaster;
    Fixed3 position;
    Fixed3 stride;     // 1/1024 m a tick
    int32_t reach = 0; // flight left, in 1/256 ticks
    int32_t age = 0;
    Seat target = NoSeat; // of a missile, while it has its lock

    Vec3 nextMove() const
    {
        return stride.vector() * (float(std::min(reach, kReachPerTick)) / kReachPerTick);
    }
    void fly(int32_t ticks)
    {
        position = position.plus(stride, ticks);
        reach -= ticks * kReachPerTick;
        age += ticks;
    }
    bool is(Seat ownedBy, int32_t number) const { return owner == ownedBy && serial == number; }
    bool operator==(const Projectile&) const = default;
};

struct PadState {
    int32_t emptyTicks = 0;
    bool operator==(const PadState&) const = default;
};

enum class Mode : int32_t { FreeForAll, TeamBattle, LastKart, CaptureTheFlag };

enum class Phase : int32_t { Fighting, Results, WarmUp, Countdown };

enum class RoundEndReason : int32_t { None, Score, Time, Forfeit };

struct Side {
    int32_t score = 0;
    Seat flagCarrier = NoSeat;
    int32_t flagReturnTicks = 0; // while the flag lies dropped
    Fixed3 flagDroppedAt;

    bool flagIsHome() const { return flagCarrier == NoSeat && flagReturnTicks == 0; }
    bool operator==(const Side&) const = default;
};

struct Round {
    int32_t number = 0; // how many are over
    Phase phase = Phase::Fighting;
    int32_t phaseTicks = 0; // counts up, so that a new round time applies to the running round
    int32_t random = 1;
    Mode mode = Mode::FreeForAll;
    int32_t items = 1;           // 0 if the host has switched them off
    std::array<Side, 2> sides{}; // by team

    int32_t targetMultiplier = 0; // 0 until it is fixed: the target then follows the kart count
    int32_t wasContested = 0;     // 1 once the round has had two opposing karts

    // The simulation has no player identity, so whoever joins may be whoever left.
    int32_t leaverDeaths = 0; // the maximum of any kart that has left; a joiner's deathHandicap
    int32_t rejoinTicks = 0;  // until the last kart that left could have respawned

    // Stored when the round ends. There is no winner in a draw.
    RoundEndReason endReason = RoundEndReason::None;
    Seat winnerSlot = NoSeat;
    Team winnerTeam = NoTeam;

    bool operator==(const Round&) const = default;
};

struct World {
    Tick tick;
    Round round;
    std::vector<Kart> karts; // by seat
    std::vector<Projectile> projectiles;
    std::vector<PadState> pads;

    Seat endSeat() const { return Seat(karts.size()); }
    // Whether one seat's weapons can hit another's kart.
    bool areFoes(Seat a, Seat b) const { return a != b && !karts[a].isAllyOf(karts[b]); }
    bool operator==(const World&) const = default;
};

inline World makeWorld(const Arena& arena, int seats, uint32_t seed, Tick start = {})
{
    return {start,
            {.random = int32_t(seed)},
            std::vector<Kart>(seats),
            {},
            std::vector<PadState>(arena.pads.size())};
}

} // namespace kb
