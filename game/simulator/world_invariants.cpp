#include "simulator/world_invariants.h"

#include "net/partial_world.h"
#include "sim/compare.h"
#include "wire/sketch.h"

namespace kb {

void WorldInvariants::recordAuthoritativeWorld(const World& world, const Arena& arena)
{
    TickRecord& record = m_ticks.claim(world.tick);
    record.hash = isCrowd(world) ? 0 : hashWorld(world);
    record.arenaSize = arena.source.size();
    record.positions.resize(world.karts.size());
    std::ranges::transform(world.karts, record.positions.begin(),
                           [](const Kart& kart) { return kart.motion.position; });
    record.ownerIndices.assign(world.karts.size(), std::nullopt);
    checkRoundResult(world);
}

void WorldInvariants::checkRoundResult(const World& world)
{
    if (world.round.phase != Phase::Results) {
        m_roundResult.reset(); // numbers repeat when a peer room returns to its warm-up
        return;
    }
    const Leader leader = leaderOf(world);
    Scoreboard rows = buildScoreboard(world);
    for (ScoreboardRow& row : rows) {
        row.isVacated = 0;
    }
    if (!m_roundResult || m_roundResult->roundNumber != world.round.number) {
        m_roundResult = {world.round.number, leader, rows};
    }
    m_violations.require(rows == m_roundResult->rows, "round_result",
                         "the scoreboard changed on tick {}", world.tick.count);
    const Leader& first = m_roundResult->winner;
    m_violations.require(leader.seat == first.seat && leader.team == first.team, "round_result",
                         "on tick {} the winner changed from slot {}, team {} to slot {}, team {}",
                         world.tick.count, int(first.seat), int(first.team), int(leader.seat),
                         int(leader.team));
}

void WorldInvariants::checkClientWorld(const World& world, const Arena& arena, Seat slot,
                                       std::optional<size_t> processIndex)
{
    TickRecord* record = m_ticks.find(world.tick);
    if (!record) {
        return;
    }
    std::optional<size_t>& owner = record->ownerIndices[slot];
    owner = owner ? owner : processIndex;
    m_violations.require(!processIndex || owner == processIndex, "ownership",
                         "two clients held slot {} on tick {}", int(slot), world.tick.count);
    m_violations.require(arena.source.size() == record->arenaSize, "desync",
                         "slot {} had the wrong arena on tick {}", int(slot), world.tick.count);
    if (!isCrowd(world)) {
        m_violations.require(hashWorld(world) == record->hash, "desync",
                             "slot {} confirmed another world on tick {}", int(slot),
                             world.tick.count);
        return;
    }
    for (Seat other{}; other < world.endSeat(); ++other) {
        const Kart& kart = world.karts[other];
        const float error = distance(kart.position(), record->positions[other].vector());
        const float maxError = kart.isSketch ? kMaxCoarseError : 0;
        m_violations.require(!kart.onTrack() || error <= maxError, "state_error",
                             "slot {} had kart {} {:.1f} m off on tick {}", int(slot), int(other),
                             error, world.tick.count);
    }
}

} // namespace kb
