// A driver that plays every mode, with the same view and the same controls as a person.
#pragma once

#include "bots/pilot.h"
#include "bots/trap_detector.h"
#include "bots/wayfinder.h"

namespace kb {

class Bot : public Driver {
public:
    explicit Bot(uint32_t seed, Skill skill = Skill::Normal);

    Input drive(const Sight& sight) override;

private:
    // All that it forgets when its kart is put somewhere new.
    struct Mind {
        Strategy strategy;
        Wayfinder wayfinder;
        Pilot pilot;
        TrapDetector trapDetector;
        int heldTicks = 0; // since it got or last used its item
    };

    void getBearings(const Sight& sight);
    void letAttentionWander();
    void think(const Situation& now);
    void shoot(const Situation& now, const Course& course, bool underFire);

    const Traits* m_traits;
    Random m_random;
    Input m_input;
    int m_ticksToThought = 0;
    Attention m_attention;
    int m_attentionTicks = 0;

    std::weak_ptr<const NavMesh> m_mesh; // which the navigator reads
    std::optional<Navigator> m_navigator;
    int32_t m_life = 0;
    Mind m_mind;
};

} // namespace kb
