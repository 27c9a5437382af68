// What goes into a tick besides the controls, and what comes out of it.
#pragma once

#include "sim/world.h"

namespace kb {

// A decision of the server that no client can work out.
struct Command {
    enum class Kind : int32_t {
        Join, // serial is the team wanted plus one, or 0 for the smaller
        Leave,
        BulletHit,
        Start,    // ends the warm-up or the results
        SetItems, // on if serial is 1
    };

    Kind kind = Kind::Join;
    Seat seat = NoSeat;   // who joins, leaves or shot
    Seat target = NoSeat; // who was hit
    int32_t serial = 0;   // of the bullet
    Fixed3 seenAt;        // where the target was rewound to; only the debugger reads it
    bool operator==(const Command&) const = default;
};

// Everything that one tick was given.
struct AppliedTick {
    Tick tick;
    std::vector<Input> inputs; // by seat
    std::vector<Command> commands;
    bool operator==(const AppliedTick&) const = default;
};

struct Event {
    enum class Kind : int32_t {
        Shot,        // seat fired projectile serial
        Blast,       // seat's projectile or shockwave serial burst at position
        Bump,        // seat and other first touched, closing at amount m/s
        Hit,         // seat's projectile serial, or its ram, took amount of other's health
        Elimination, // seat, or nobody, beat other
        Pickup,      // seat took item amount on pad serial
        Rescue,      // seat was stuck or requested a reset, and was put back
        RoundOver,   // serial is the round's number; amount is 1 if it was won on score
        Fall,        // seat left the arena
        FlagTaken,   // by seat; for each flag event, serial is the team whose flag it is
        FlagDropped,
        FlagReturned, // by seat, or by itself
        FlagCaptured,
    };

    Tick tick;
    Kind kind = Kind::Shot;
    Seat seat = NoSeat;
    Seat other = NoSeat;
    int32_t serial = 0;
    Weapon weapon = Weapon::Blaster;
    int32_t amount = 0;
    Fixed3 position;

    // The tick is no part of an event's identity, as a replay may move it.
    bool sameAs(const Event& event) const
    {
        return kind == event.kind && seat == event.seat && other == event.other &&
               serial == event.serial;
    }
    bool operator==(const Event&) const = default;
};

using Events = std::vector<Event>;

} // namespace kb
