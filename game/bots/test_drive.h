// A kart driven in the mind, alone in the arena, to see how a move would end.
#pragma once

#include "sim/body.h"
#include "tuning/tuning.h"

namespace kb {

class TestDrive {
public:
    TestDrive(const Body& start, const Arena& arena, const Tuning& tuning);

    void tick(const Input& input);

    const Body& body() const { return m_body; }
    int wheelsDown() const { return m_wheelsDown; }

private:
    const Arena& m_arena;
    const Tuning& m_tuning;
    Body m_body;
    Kart m_kart; // for its boost
    int m_wheelsDown = 0;
};

} // namespace kb
