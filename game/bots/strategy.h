// Chooses what a bot is after: a kart, a pickup, a flag, or just somewhere else.
#pragma once

#include "bots/situation.h"
#include "sim/random.h"

namespace kb {

struct Goal {
    enum class Kind : uint8_t { Roam, Hunt, Fetch, Flag };

    Kind kind = Kind::Roam;
    int index = 0; // of the spawn point, seat, pad or team
    Vec3 place;    // on the ground

    Seat prey() const { return kind == Kind::Hunt ? Seat(index) : NoSeat; }
    bool is(const Goal& other) const { return kind == other.kind && index == other.index; }
};

class Strategy {
public:
    Goal choose(const Situation& now, Random& random);

    // It will leave its present goal alone for a while.
    void giveUp();

private:
    struct Shortlist;

    bool isDeadlocked(const Situation& now);
    bool stillStands(const Situation& now);
    void listFoes(const Situation& now, Shortlist& list) const;
    static void listPads(const Situation& now, Shortlist& list);

    Goal m_goal;
    int m_ticksToReview = 0;
    int m_ticksOnGoal = 0;
    Goal m_shunned;
    int m_shunTicks = 0;
    int m_deadlockTicks = 0;
};

} // namespace kb
