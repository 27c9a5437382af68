// Decides what bullets hit, with every target put back where the shooter saw it.
#pragma once

#include "net/tick_ring.h"
#include "sim/broad_phase.h"
#include "sim/events.h"
#include "wire/messages.h"

namespace kb {

// 350 ms. A player on a worse link must lead the target.
inline constexpr int32_t kLongestRewind = 21;

class LagCompensation {
public:
    LagCompensation(const Arena& arena, const TuningTimeline& tunings)
        : m_arena(arena),
          m_tunings(tunings)
    {}

    void remember(const World& world);

    // For the move that the newest world's bullets make next. There is a claim for each seat.
    void findHits(std::span<const ViewClaim> claims, std::vector<Command>& hits);

private:
    struct Target {
        Seat seat;
        Vec3 position;
        Vec3 velocity;
        double ticksAgo;
    };

    // A near miss that waits to see whether its bullet hits another kart squarely.
    struct Graze {
        Command hit;
        int32_t life; // of its target
    };

    // What a viewer's client made of some karts, from one of its snapshots.
    struct Guess {
        Seat viewer = NoSeat;
        Tick base;
        SeatSet karts;
        World world;
    };

    const World& present() const { return m_past[m_now]; }
    Tick tickOf(const Target& target) const { return m_now - int32_t(target.ticksAgo); }
    std::optional<Target> rewind(Seat target, double ticksAgo) const;
    std::optional<Target> seenBy(Seat viewer, const ViewClaim& claim, Seat target) const;
    void findTargets(const Projectile& bullet, const ViewClaim& claim, float range);
    void repeatGuess(const Projectile& bullet, const ViewClaim& claim);
    Guess& guessFor(Seat viewer, const World& base, SeatSet guessed);
    void follow(Guess& guess);
    const Target* firstMet(const Projectile& bullet, float radius) const;
    bool isOnCourseForAnother(const Projectile& bullet, const ViewClaim& claim, Seat grazed,
                              float radius) const;
    std::optional<Command> judge(const Projectile& bullet, const ViewClaim& claim,
                                 const Tuning& tuning);

    const Arena& m_arena;
    const TuningTimeline& m_tunings;
    TickRing<World, 32> m_past; // without their bullets
    Tick m_now;
    std::vector<Projectile> m_bullets;
    double m_odometer = 0; // metres: the sum of each tick's longest move
    TickRing<double, 32> m_odometerAt;

    BroadPhase m_karts;
    std::vector<Target> m_targets; // near the bullet that is being judged
    std::vector<Graze> m_grazes;
    std::array<Guess, 8> m_guesses; // shared by viewers in a larger room
    std::vector<Input> m_guessInputs;
    Events m_guessEvents;
};

} // namespace kb
