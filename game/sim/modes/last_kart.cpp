// A kart's score is its lives. Once it is out, it is -1 minus the karts that outlasted it.

#include "sim/modes/modes.h"

namespace kb {
namespace {

bool isAlive(const Kart& kart)
{
    return kart.state != KartState::Empty && kart.score > 0;
}

bool isEliminated(const Kart& kart)
{
    return kart.state != KartState::Empty && !isAlive(kart);
}

// A joiner gets no more lives than any kart that is fighting or has left. After 15 s, or once a
// kart is out, it waits for the next round: it would outlast others without having fought.
void enter(const World& world, Kart& kart, const Tuning& tuning)
{
    constexpr int32_t kOpenTicks = 15 * kTickRate;
    const int32_t fullLives = rounded(tuning["rules.lives"]);
    const bool isFighting = world.round.phase == Phase::Fighting;
    int32_t lives = fullLives - (isFighting ? world.round.leaverDeaths : 0);
    for (const Kart& other : world.karts) {
        lives = isAlive(other) ? std::min(lives, other.score) : lives;
    }
    const bool isClosed =
        isFighting && std::ranges::count_if(world.karts, isAlive) > 1 &&
        (world.round.phaseTicks > kOpenTicks || std::ranges::any_of(world.karts, isEliminated));
    if (isClosed || lives <= 0) {
        kart.score = -1 - std::max<int32_t>(world.endSeat(), kUsualMostKarts + kSpectatorSeats);
        return;
    }
    kart.score = lives;
    kart.deathHandicap = fullLives - lives; // so that leaverDeaths counts every missing life
}

void noteWreck(World& world, Seat victim)
{
    --world.karts[victim].score;
}

// At the end of the tick, so that karts that lost their last life during it tie.
void rankEliminatedKarts(const StepContext& context)
{
    for (Kart& kart : context.world.karts) {
        if (kart.state != KartState::Empty && kart.score == 0) {
            kart.score = -1 - int32_t(std::ranges::count_if(context.world.karts, isAlive));
        }
    }
}

// A kart that is alone in the room has beaten nobody.
bool isDecided(const World& world, int32_t /*lives*/)
{
    return std::ranges::count_if(world.karts, isAlive) <= 1 &&
           std::ranges::any_of(world.karts, isEliminated);
}

} // namespace

constinit const ModeRules kLastKart{
    .key = "last",
    .title = "Last kart standing",
    .goal = "Outlast them all, with %1 lives",
    .target = "rules.lives",
    .enter = enter,
    .mayRespawn = isAlive,
    .noteWreck = noteWreck,
    .tick = rankEliminatedKarts,
    .isDecided = isDecided,
};

} // namespace kb
