#include "simulator/room_invariants.h"

#include "sim/modes/modes.h"

namespace kb {
namespace {

// Four map changes a second, each of which a peer room follows with a hand-over.
constexpr size_t kMaxEpochsPerSecond = 10;

struct QueueLimit {
    std::string_view name;
    size_t maxSize;
};

// Stated apart from the constants that enforce them, so that a change to one of those is noticed.
constexpr auto kQueueLimits = std::to_array<QueueLimit>({
    {"tuning changes", 640},
    {"future tuning changes", 91},
    {"server commands", 3 * kMaxSeats},
    {"kart queue", kMaxSeats},
    {"bans", 64},
    {"departed players", 64},
    {"relayed ticks", 512},
    {"peer inputs", 256},
    {"unacknowledged snapshots", 200},
    {"unacknowledged events", 4096},
    {"unacknowledged ticks", 512},
    {"client requests", 1024},
    {"confirmed worlds", 512},
});

} // namespace

void RoomInvariants::checkRoom(const Room& room)
{
    checkEpochRate(room);
    if (!room.isRelaying()) {
        checkOwnership(room);
        checkTeams(room);
    } else if (!m_wasRelaying) {
        m_violations.require(!std::ranges::contains(room.roster().seats, Roster::Driver::Dropped,
                                                    &Roster::Entry::driver),
                             "progress", "peers started on tick {} while one was disconnected",
                             room.world().tick.count);
    }
    m_wasRelaying = room.isRelaying();
    m_queueSizes.clear();
    room.appendQueueSizes(m_queueSizes);
    checkQueueSizes(m_queueSizes);
}

void RoomInvariants::checkQueueSizes(const QueueSizes& sizes)
{
    for (const auto& [name, size] : sizes) {
        const auto* limit = std::ranges::find(kQueueLimits, name, &QueueLimit::name);
        const size_t maxSize = limit != kQueueLimits.end() ? limit->maxSize : 0;
        m_violations.require(size <= maxSize, "queue_bound", "{} {} exceed the limit of {}", size,
                             name, maxSize);
    }
}

void RoomInvariants::checkEpochRate(const Room& room)
{
    ++m_tickCount;
    for (; m_epoch != room.getEpoch(); ++m_epoch) {
        m_epochStarts.push_back(m_tickCount);
    }
    std::erase_if(m_epochStarts, [&](int64_t start) { return m_tickCount - start >= kTickRate; });
    m_violations.require(m_epochStarts.size() <= kMaxEpochsPerSecond, "queue_bound",
                         "the room sent its arena {} times in a second", m_epochStarts.size());
}

void RoomInvariants::checkOwnership(const Room& room)
{
    const Roster& roster = room.roster();
    const World& world = room.world();
    for (Seat slot{}; slot < world.endSeat(); ++slot) {
        m_violations.require(roster.seats[slot].hasKart() ==
                                 (world.karts[slot].state != KartState::Empty),
                             "ownership", "the roster and the world disagree on slot {} on tick {}",
                             int(slot), world.tick.count);
    }
    const auto kartCount = std::ranges::count_if(roster.seats, &Roster::Entry::hasKart);
    m_violations.require(kartCount <= roster.karts, "ownership", "a room for {} karts has {}",
                         roster.karts, kartCount);
    m_violations.require(roster.host != NoSeat &&
                             roster.seats[roster.host].driver >= Roster::Driver::Person,
                         "ownership", "no player is the host on tick {}", world.tick.count);
}

void RoomInvariants::checkTeams(const Room& room)
{
    const World& world = room.world();
    if (!rulesOf(world.round.mode).hasTeams || world.round.phase == Phase::Results) {
        return;
    }
    for (Seat slot{}; slot < world.endSeat(); ++slot) {
        const Team team = world.karts[slot].team;
        m_violations.require(room.roster().seats[slot].driver != Roster::Driver::Bot ||
                                 std::ranges::count(world.karts, team, &Kart::team) <=
                                     std::ranges::count(world.karts, rivalOf(team), &Kart::team) +
                                         1,
                             "team_balance", "the bot in slot {} unbalances the teams on tick {}",
                             int(slot), world.tick.count);
    }
}

} // namespace kb
