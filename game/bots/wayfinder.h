// Follows a route to a goal: round its corners at a speed that they allow, and over its leaps.
#pragma once

#include "bots/strategy.h"

namespace kb {

class Wayfinder {
public:
    Course courseTo(const Goal& goal, const Situation& now);

    bool isLeaping() const { return m_leap.has_value(); }
    bool hasStraightRun() const { return m_straight; }
    // It has come as near as it can to a goal that no route reaches.
    bool isAtDeadEnd() const { return m_deadEnd; }
    // False also if the kart or the goal is off the nav mesh.
    bool isGoalReachable() const { return m_isGoalReachable; }

private:
    void plan(const Goal& goal, const Spot& end, const Situation& now);
    Course followRoute(const Situation& now);
    bool carriesOnLeaping(const Situation& now);

    Goal m_plannedFor;
    Route m_route;
    int m_next = 0; // corner
    int m_ticksToPlan = 0;
    bool m_straight = false;
    bool m_deadEnd = false;
    bool m_isGoalReachable = false;

    std::optional<Leap> m_leap;
    int m_leapTicks = 0;
    bool m_balking = false; // braking, as the run-up went wrong
    int m_shyTicks = 0;     // it keeps off jumps for a while after balking at one
};

} // namespace kb
