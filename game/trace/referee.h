// Watches a server's world and its clients' frames together, for what neither can see alone:
// whether hits counted as they looked, how contacts looked, and whether anything went through a
// wall.
#pragma once

#include "net/client/observer.h"
#include "net/tick_ring.h"
#include "trace/report.h"

#include <list>

#include <map>

namespace kb {

// Karts that passed through a solid or left a closed arena between two ticks, and shots about to.
int countEscapes(const World& before, const World& after, const Events& events, const Arena& arena);

class Referee {
public:
    // To be attached to one client.
    ClientObserver& addWitness() { return m_witnesses.emplace_back(*this); }

    // For a client that has gone, whose slot another may take.
    void detachWitness(const ClientObserver& witness);

    // Call before the first tick, and before each world that no `step` leads to.
    void beginEpoch(std::shared_ptr<const Arena> arena);
    void noteServerTick(const World& world, const Events& events, const Tuning& tuning);

    int64_t escapes() const { return m_escapes; }
    Report report() const;

private:
    // One bullet, as its shooter saw it and as the server judged it.
    struct Bullet {
        Tick firstHeardOf;
        Seat seenToHit = NoSeat;
        Seat counted = NoSeat;
        std::array<std::optional<float>, kMaxSeats> nearestMiss; // metres from each hull
    };

    struct Witness : ClientObserver {
        explicit Witness(const Referee& referee) : referee(referee) {}
        void onSeated(const std::shared_ptr<const Arena>& arena, Seat taken) override;
        void onTick(const World& predicted, const Frame& frame) override;
        Bullet& bullet(int32_t serial, Tick now);

        const Referee& referee;
        std::shared_ptr<const Arena> clientArena;
        Seat seat = NoSeat;
        std::map<int32_t, Bullet> bullets;
        TickRing<std::vector<DrawnKart>, 256> drawn;
    };

    struct Verdicts {
        int64_t seenHits = 0;
        int64_t agreed = 0;
        int64_t counted = 0;
        int64_t falseHits = 0;
    };

    struct Rest {
        Vec3 place;
        Tick since;
    };

    void noteContact(const Event& bump);
    void noteRests(const World& world);
    void settleBullets(Tick now);

    std::shared_ptr<const Arena> m_arena;
    float m_bulletRadius = Tuning{}["blaster.radius"];
    std::list<Witness> m_witnesses;
    std::optional<World> m_last;
    std::array<std::optional<Rest>, kMaxSeats> m_rests;
    std::map<std::pair<Seat, Seat>, Tick> m_lastContacts;
    int32_t m_longestRest = 0;
    int64_t m_escapes = 0;
    int64_t m_contacts = 0;
    int64_t m_roundsWon = 0;
    Verdicts m_verdicts;
    Spread m_contactGap;
};

} // namespace kb
