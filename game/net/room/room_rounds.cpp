// Between rounds: the ready-up, the vote, and moving the room to another arena or mode.

#include "net/room/room.h"

#include "net/room/names.h"
#include "sim/modes/modes.h"
#include "sim/rules.h"
#include "sim/spawning.h"

#include <ranges>

namespace kb {
namespace {

constexpr int32_t kEditTicks = kTickRate;
constexpr int32_t kWarmUpTimerTicks = 30 * kTickRate;

// Those who are away or only watch hold nobody up.
bool isActivePlayer(const Roster::Entry& entry)
{
    return entry.driver == Roster::Driver::Person && !entry.watching;
}

// Straight up from inside a shape, the first face is seen from behind.
bool isBuried(Vec3 position, const Arena& arena)
{
    const std::optional<RayHit> above = arena.solid.castRay(position, kUp * 1000);
    return above && above->normal.y > 0;
}

} // namespace

void Room::offerArena(const std::shared_ptr<const Arena>& arena)
{
    const auto known = std::ranges::find(m_arenas, arena->source, &Arena::source);
    m_roster.arena = int32_t(std::min(size_t(known - m_arenas.begin()), m_settings.arenas.size()));
    if (known == m_arenas.end()) {
        m_arenas = m_settings.arenas; // the host's own takes the place of the last one of theirs
        m_arenas.push_back(arena);
    }
    m_roster.arenas.clear();
    std::ranges::transform(m_arenas, std::back_inserter(m_roster.arenas), &Arena::name);
}

bool Room::everyoneIsReady() const
{
    auto drivers = m_roster.seats | std::views::filter(isActivePlayer);
    return !drivers.empty() && std::ranges::all_of(drivers, &Roster::Entry::ready);
}

// Chance settles a tie. With no votes the room stays where it is.
std::shared_ptr<const Arena> Room::electArena()
{
    int32_t winner = m_roster.arena;
    float most = 1;
    for (int32_t index = 0; index < std::ssize(m_arenas); ++index) {
        const float votes = float(std::ranges::count(m_roster.seats, index, &Roster::Entry::vote)) +
                            m_random.between(0, 0.5F);
        if (votes >= most) {
            most = votes;
            winner = index;
        }
    }
    return m_arenas[winner];
}

void Room::readEditedArena()
{
    if (m_editedArena && !m_editReading && m_world.tick - m_lastEdit >= kEditTicks) {
        m_lastEdit = m_world.tick;
        m_editReading = m_venue.readArena(*std::exchange(m_editedArena, std::nullopt), "The arena");
    }
    if (!m_editReading || !m_editReading->isDone()) {
        return;
    }
    if (const ArenaReading read = *std::exchange(m_editReading, nullptr); read.arena) {
        // Karts cannot stay where they are if the room has moved to another arena meanwhile.
        const Staging staged = m_staging.value_or(Staging{nullptr, m_world.round.mode, true});
        m_staging = {read.arena, staged.mode,
                     staged.isEdit && read.arena->name == m_settings.arena->name};
    } else {
        broadcast(Chat{NoSeat, presentableLine(read.complaint)});
    }
}

bool Room::isBetweenRounds() const
{
    return m_relay ? m_peersAreBetweenRounds : kb::isBetweenRounds(m_world.round);
}

// Half is enough, or one idle player of two would hold the other up for good.
void Room::updateWarmUpDeadline()
{
    const auto readyCount = std::ranges::count_if(m_roster.seats, [](const Roster::Entry& entry) {
        return isActivePlayer(entry) && entry.ready;
    });
    if (m_world.round.phase != Phase::WarmUp || readyCount == 0 ||
        2 * readyCount < std::ranges::count_if(m_roster.seats, isActivePlayer)) {
        m_roster.warmUpDeadline.reset();
    } else if (!m_roster.warmUpDeadline) {
        m_roster.warmUpDeadline = m_world.tick + kWarmUpTimerTicks;
    }
}

bool Room::isRoundStartDue() const
{
    const bool peersAreAllThere = m_roster.netcode != Netcode::Server && !m_settings.setup.warmUp &&
                                  people() == m_roster.karts;
    return m_startWanted || everyoneIsReady() || peersAreAllThere ||
           (m_roster.warmUpDeadline && m_world.tick >= *m_roster.warmUpDeadline);
}

void Room::runRounds()
{
    const Round& round = m_world.round;
    if (!m_kartQueue.empty() && round.phase != Phase::Fighting) {
        assignKarts(); // for those who had to wait for the round to end
    }
    updateWarmUpDeadline();
    const bool due = isRoundStartDue();
    if (round.phase == Phase::Results && (ticksLeft(round, m_tunings.at(m_world.tick + 1)) <= 1 ||
                                          (due && round.phaseTicks >= kLeastResultsTicks))) {
        const std::shared_ptr<const Arena> elected = electArena();
        if (m_staging) {
            restage({m_staging->arena, m_staging->mode});
        } else if (elected != m_arenas[m_roster.arena]) {
            restage({elected, round.mode});
        } else {
            startRound();
        }
    } else if (m_staging && isEpochChangeAllowed()) {
        restage(Staging(*m_staging));
    } else if (round.phase == Phase::WarmUp && due) {
        if (!deferStartForDroppedPeer()) {
            startRound();
        }
    } else if (round.phase == Phase::Countdown || round.phase == Phase::Fighting) {
        clearReadyStates();
    }
}

void Room::clearReadyStates()
{
    for (Roster::Entry& entry : m_roster.seats) {
        entry.ready = false;
        entry.vote = -1;
    }
    m_roster.warmUpDeadline.reset();
    m_startWanted = false;
}

void Room::startRound()
{
    clearReadyStates();
    m_departedPlayers.clear();
    balanceTeamsWithPlayers();
    m_applied.commands.push_back({Command::Kind::Start, FirstSeat});
}

void Room::restartRound(Mode mode)
{
    const bool keepTeams = rulesOf(mode).hasTeams && rulesOf(m_world.round.mode).hasTeams;
    const bool warmingUp = m_world.round.phase == Phase::WarmUp;
    std::array<Team, kMaxSeats> teams{};
    for (Seat slot{}; slot < m_world.endSeat(); ++slot) {
        teams[slot] = keepTeams ? getTeam(slot) : NoTeam;
        m_occupants[slot].hasChosenTeam = m_occupants[slot].hasChosenTeam && keepTeams;
        clearSeat(m_world, slot);
    }
    m_world.round = {.number = m_world.round.number,
                     .phase = Phase::WarmUp,
                     .random = m_world.round.random,
                     .mode = mode,
                     .items = m_world.round.items};
    std::erase_if(m_applied.commands,
                  [](const Command& each) { return each.kind != Command::Kind::SetItems; });
    for (Seat slot{}; slot < m_world.endSeat(); ++slot) {
        if (m_roster.seats[slot].hasKart()) {
            orderJoin(slot, teams[slot] != NoTeam ? teams[slot] : findSmallerTeam());
        }
        m_occupants[slot].roundGivenUp = -1;
    }
    m_departedPlayers.clear();
    clearReadyStates();
    assignKarts();
    if (!warmingUp) {
        startRound();
    }
}

// No `step` leads to this world from the last, so every guest is welcomed to it afresh.
void Room::restage(const Staging& staging)
{
    m_staging.reset();
    offerArena(staging.arena);
    m_settings.arena = m_arenas[m_roster.arena];
    const Arena& arena = *m_settings.arena;

    m_world.projectiles.clear();
    m_world.pads.assign(arena.pads.size(), {});
    if (!staging.isEdit) {
        restartRound(staging.mode);
    }
    for (Kart& kart : m_world.karts) {
        if (kart.state == KartState::Driving && isBuried(kart.position(), arena)) {
            sendToWait(kart, 0);
        }
    }
    m_lagCompensation.emplace(arena, m_tunings).remember(m_world);
    beginEpoch();
    for (Occupant& occupant : m_occupants) {
        if (occupant.bot) {
            occupant.bot.emplace(m_random.next(), m_roster.skill);
        }
    }
}

void Room::beginEpoch()
{
    ++m_epoch;
    m_epochStart = m_world.tick;
    for (Occupant& occupant : m_occupants) {
        if (occupant.guest) {
            occupant.guest->startAfresh(m_epoch, m_world.tick);
        }
    }
}

// Each epoch sends every player the arena, so their rate is limited.
bool Room::isEpochChangeAllowed() const
{
    constexpr size_t kBytesPerTick = 8192;
    const auto transferTicks = int32_t(m_settings.arena->source.size() * people() / kBytesPerTick);
    return m_world.tick - m_epochStart >= std::max(kTickRate / 4, transferTicks);
}

} // namespace kb
