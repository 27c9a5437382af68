// A room's tick: watch the connections, step the world, and tell everyone.

#include "net/room/room.h"

#include "net/worlds.h"
#include "sim/step.h"
#include "wire/sketch.h"

namespace kb {
namespace {

constexpr int32_t kLongestBuffer = 6; // ticks of waiting to draw, beyond what the horizon covers
constexpr int32_t kLongestTuningWait = 90; // ticks; one bad link holds a change up no longer

// A client cannot be further behind than its measured link explains.
ViewClaim believable(ViewClaim claim, const Guest& guest)
{
    const int32_t most = std::min(guest.horizon() + kLongestBuffer, kLongestRewind);
    claim.delaySteps = std::min(claim.delaySteps, most * ViewClaim::kStepsPerTick);
    claim.baseAge = std::min({claim.baseAge, guest.horizon(), kLongestRewind});
    return claim;
}

// Peers have only each other: no bots, and nobody who just watches. The server seats them.
RoomSettings fitted(RoomSettings settings)
{
    if (RoomSetup& setup = settings.setup; setup.netcode != Netcode::Server) {
        setup.karts = std::min(setup.karts, kMaxPeers);
        setup.fillTo = 0;
        setup.spectators = false;
    }
    return settings;
}

} // namespace

Room::Room(RoomSettings settings, Venue& venue)
    : m_settings(fitted(std::move(settings))),
      m_venue(venue),
      m_random{m_settings.seed},
      m_occupants(m_settings.setup.karts + (m_settings.setup.spectators ? kSpectatorSeats : 0)),
      m_world(
          makeWorld(*m_settings.arena, int(m_occupants.size()), m_random.next(), m_settings.start)),
      m_tunings({0, m_settings.start, m_settings.setup.tuning}),
      m_arenas(m_settings.arenas),
      m_lastEdit(m_settings.start - kTickRate),
      m_epochStart(m_settings.start - kTickRate),
      m_claims(m_occupants.size()),
      m_ticksToSnapshot(m_settings.snapshotPhase + 1)
{
    const RoomSetup& setup = m_settings.setup;
    m_world.round.phase =
        setup.warmUp || setup.netcode != Netcode::Server ? Phase::WarmUp : Phase::Fighting;
    m_world.projectiles.reserve(kUsualMostProjectiles * m_world.karts.size());
    m_world.round.mode = setup.mode;
    m_world.round.items = int32_t(setup.items);
    m_lagCompensation.emplace(*m_settings.arena, m_tunings).remember(m_world);
    m_roster = {.seats = std::vector<Roster::Entry>(m_occupants.size()),
                .inspectable = m_settings.inspectable,
                .locked = !m_settings.password.empty(),
                .karts = setup.karts,
                .fillTo = setup.fillTo,
                .skill = setup.skill,
                .netcode = setup.netcode};
    offerArena(m_settings.arena);
    m_applied.inputs.resize(m_occupants.size());
}

bool Room::tick(Time now, Time strain)
{
    m_tickTime = now;
    m_worstStrain = std::max(m_worstStrain, strain);
    watchConnections();
    readEditedArena();
    if (m_relay && m_staging && isEpochChangeAllowed()) {
        takeBack();
    }
    if (m_relay) {
        runRelay();
    } else {
        runRounds();
        simulate();
        handOverIfDue();
    }
    const bool rosterChanged = publishRoster();
    publish();
    notifyKartQueue();
    return rosterChanged;
}

void Room::watchConnections()
{
    m_roster.watched = false;
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        Occupant& occupant = m_occupants[seat];
        if (occupant.guest && occupant.guest->isGone(m_world.tick)) {
            m_venue.close(occupant.guest->peer());
            drop(seat);
        }
        if (occupant.guest) {
            m_roster.watched = m_roster.watched || occupant.guest->inspect.players;
        } else if (occupant.token && --occupant.graceLeft < 0) {
            vacate(seat);
            assignKarts();
        }
    }
}

void Room::simulate()
{
    const Arena& arena = *m_settings.arena;
    m_applied.tick = m_world.tick + 1;
    const Tuning& tuning = m_tunings.at(m_applied.tick);
    m_lagCompensation->findHits(m_claims, m_applied.commands);

    std::array<bool, kMaxSeats> missed{};
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        Occupant& occupant = m_occupants[seat];
        const InputQueue::Taken taken = occupant.inputs.take(m_applied.tick);
        m_applied.inputs[seat] = occupant.bot ? occupant.bot->drive({m_world, seat, arena, tuning})
                                              : taken.applied.input;
        m_claims[seat] =
            occupant.guest ? believable(taken.applied.claim, *occupant.guest) : ViewClaim{};
        missed[seat] = taken.missed;
    }

    m_events.clear();
    step(m_world, m_applied.inputs, m_applied.commands, arena, tuning, m_events);
    m_lagCompensation->remember(m_world);
    if (!isCrowd(m_world)) {
        m_steps.note(m_world, m_applied.commands);
    }
    m_tunings.forgetBefore(m_world.tick - kLongestRewind);
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        if (std::optional<Guest>& guest = m_occupants[seat].guest) {
            guest->noteTick(m_applied, m_events, missed[seat]);
        }
    }
    m_applied.commands.clear();
}

bool Room::publishRoster()
{
    const bool changed = m_roster != m_publishedRoster;
    if (changed) {
        m_publishedRoster = m_roster;
        broadcast(m_roster);
    }
    return changed;
}

void Room::publish()
{
    if (m_wantedTuning) {
        scheduleRequestedTuning();
    }
    const bool snapshotDue = --m_ticksToSnapshot <= 0;
    if (snapshotDue) {
        m_ticksToSnapshot = kSnapshotInterval;
        relayOwnMeasurements();
    }
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        std::optional<Guest>& guest = m_occupants[seat].guest;
        if (guest && !guest->welcomed) {
            if (!m_relay || !m_staging) { // a peer match that is about to end takes nobody back
                welcome(seat, *guest);
            }
        } else if (guest && m_relay) {
            sendRelayed(seat, *guest, snapshotDue);
        } else if (guest && snapshotDue) {
            sendSnapshot(seat, *guest);
        }
    }
    if (snapshotDue && m_editionTick != m_world.tick) {
        m_edition = {}; // everyone takes steps, so its spare worlds are not needed
    }
}

void Room::sendSnapshot(Seat seat, Guest& guest)
{
    const TuningChange& tuning = m_tunings.changeAt(m_world.tick);
    if (guest.isClogged()) {
        return;
    }
    if (!guest.sendSteps(m_venue, m_world, m_steps, tuning)) {
        guest.sendState(m_venue, m_relay ? m_relay->start() : edition(), seat, *m_settings.arena,
                        tuning);
    } else if (guest.inspect.ticks) {
        guest.keepAsEvidence(edition());
    }
}

Edition& Room::edition()
{
    if (std::exchange(m_editionTick, m_world.tick) != m_world.tick) {
        copyInto(m_edition.begin(), m_world);
    }
    return m_edition;
}

// Far enough ahead that no client has predicted that tick when the news arrives.
void Room::scheduleRequestedTuning()
{
    int32_t wait = 1;
    for (const Occupant& occupant : m_occupants) {
        wait = std::max(wait, occupant.guest ? occupant.guest->newsDelay() : 0);
    }
    const TuningChange& last = m_tunings.newest();
    const Tick from = latestTick() + std::min(wait, kLongestTuningWait);
    // One change a tick. While a relay is stalled, later requests replace the one that waits here.
    if (from > last.from) {
        m_tunings.add({last.number + 1, from, *std::exchange(m_wantedTuning, std::nullopt)});
        broadcast(m_tunings.newest());
    }
}

void Room::relayOwnMeasurements()
{
    const Time strain = std::exchange(m_worstStrain, {});
    Measurements measured;
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        if (std::optional<Guest>& guest = m_occupants[seat].guest) {
            if (const Sample sample = guest->takeSample(m_world.tick, seat);
                m_roster.watched && !m_relay) {
                measured.samples.push_back(sample);
            }
        }
    }
    if (m_roster.watched) {
        measured.samples.emplace_back(latestTick(), NoSeat)
            .set(Series::ServerTickTime, toMilliseconds(strain));
        relay(measured, NoSeat);
    }
}

// Sent after a tick, so that the first snapshot already holds the newcomer's kart.
void Room::welcome(Seat seat, Guest& guest)
{
    guest.welcomed = true;
    const std::deque<TuningChange>& changes = m_tunings.changes();
    m_venue.sendMessage(guest.peer(),
                        Welcome{m_settings.code, seat, m_occupants[seat].token.value_or(Token{}),
                                m_settings.graceTicks, m_settings.arena->source, changes.front(),
                                m_relay ? m_roster.netcode : Netcode::Server, m_epoch});
    for (size_t index = 1; index < changes.size(); ++index) {
        m_venue.sendMessage(guest.peer(), changes[index]);
    }
    m_venue.sendMessage(guest.peer(), m_roster);
    sendSnapshot(seat, guest);
    if (!m_notice.empty()) {
        tell(seat, m_notice);
    }
}

void Room::appendQueueSizes(QueueSizes& sizes) const
{
    const std::deque<TuningChange>& changes = m_tunings.changes();
    const auto isFuture = [&](const TuningChange& change) { return change.from > latestTick(); };
    sizes.insert(sizes.end(), {{"tuning changes", changes.size()},
                               {"future tuning changes", std::ranges::count_if(changes, isFuture)},
                               {"server commands", m_applied.commands.size()},
                               {"kart queue", m_kartQueue.size()},
                               {"bans", m_roster.bans.size()},
                               {"departed players", m_departedPlayers.size()}});
    if (m_relay) {
        m_relay->appendQueueSizes(sizes);
    }
    for (const Occupant& occupant : m_occupants) {
        if (occupant.guest) {
            occupant.guest->appendQueueSizes(sizes);
        }
    }
}

void Room::announce(const std::string& notice)
{
    m_notice = notice;
    broadcast(Chat{NoSeat, notice});
}

void Room::relay(const Measurements& measurements, Seat except)
{
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        if (std::optional<Guest>& guest = m_occupants[seat].guest; guest && seat != except) {
            guest->relay(measurements);
        }
    }
}

void Room::tell(Seat seat, const std::string& notice)
{
    if (const std::optional<Guest>& guest = m_occupants[seat].guest) {
        m_venue.sendMessage(guest->peer(), Chat{NoSeat, notice});
    }
}

void Room::broadcast(const ServerMessage& message, Seat except)
{
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        const std::optional<Guest>& guest = m_occupants[seat].guest;
        if (guest && guest->welcomed && seat != except) {
            m_venue.sendMessage(guest->peer(), message);
        }
    }
}

} // namespace kb
