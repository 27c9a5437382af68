// Works the wheel and the pedals to hold a course, and backs out when the way ahead is shut.
#pragma once

#include "bots/situation.h"
#include "sim/random.h"

namespace kb {

class Pilot {
public:
    // A pilot that is committed, as to a leap, does not turn back for an edge.
    void steer(const Course& course, bool committed, const Situation& now, Random& random,
               Input& input);

private:
    void beginShunt(Vec3 wanted, const Situation& now, Random& random);
    bool isStuck(const Situation& now);

    Vec3 m_lastPlace;
    int m_ticksThere = 0;
    int m_slowTicks = 0;
    Input m_shunt;
    int m_shuntTicks = 0; // left of it
    int m_fatigueTicks = 0;
};

} // namespace kb
