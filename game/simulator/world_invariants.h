// Checks each tick's world: every machine has the same one, each player slot has one owner, and a
// finished round keeps its result. It does not rely on the clients' own desync checks.
#pragma once

#include "net/tick_ring.h"
#include "sim/scoreboard.h"
#include "simulator/violation.h"

namespace kb {

class WorldInvariants {
public:
    explicit WorldInvariants(ViolationLog& violations) : m_violations(violations) {}

    // The server's world. Among peers, the first to confirm a tick stands in for the server.
    void recordAuthoritativeWorld(const World& world, const Arena& arena);
    bool hasTick(Tick tick) const { return m_ticks.find(tick) != nullptr; }

    // Without `processIndex`, the world is no claim to the slot.
    void checkClientWorld(const World& world, const Arena& arena, Seat slot,
                          std::optional<size_t> processIndex);

private:
    struct TickRecord {
        uint64_t hash = 0;
        size_t arenaSize = 0;
        std::vector<Fixed3> positions;
        std::vector<std::optional<size_t>> ownerIndices; // by player slot
    };

    struct RoundResult {
        int32_t roundNumber;
        Leader winner;
        Scoreboard rows;
    };

    void checkRoundResult(const World& world);

    ViolationLog& m_violations;
    TickRing<TickRecord, 4096> m_ticks;
    std::optional<RoundResult> m_roundResult;
};

} // namespace kb
