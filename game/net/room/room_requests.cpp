// What players ask of a room, and what only its host may.

#include "net/room/room.h"

#include "net/room/names.h"
#include "wire/player_key.h"

namespace kb {

void Room::handle(Seat seat, const Request& request, const Receiving& /*how*/)
{
    Roster::Entry& entry = m_roster.seats[seat];
    const Phase phase = m_world.round.phase;
    switch (request.kind) {
    case Request::Kind::Ready:
        entry.ready = request.value != 0 && (phase == Phase::WarmUp || phase == Phase::Results);
        break;
    case Request::Kind::Vote:
        if (phase == Phase::Results && request.value < std::ssize(m_arenas)) {
            entry.vote = request.value;
            entry.ready = true;
        }
        break;
    case Request::Kind::Watch:
        setWatching(seat, request.value != 0 && m_roster.netcode == Netcode::Server);
        break;
    case Request::Kind::SwitchTeam:
        switchTeam(seat);
        break;
    case Request::Kind::Follow:
        m_occupants[seat].guest->followed = Seat(request.value);
        break;
    default:
        // Another's request is no offence: the host's role may have passed on while it travelled.
        if (seat == m_roster.host) {
            obeyHost(request);
        }
    }
}

void Room::obeyHost(const Request& request)
{
    const auto value = size_t(request.value);
    if (request.kind == Request::Kind::Start) {
        m_startWanted = !m_relay;
    } else if (request.kind == Request::Kind::Kick) {
        for (Seat slot{}; slot < m_world.endSeat(); ++slot) {
            if (m_occupants[slot].token && slot != m_roster.host &&
                computePlayerKey(m_roster.seats[slot].name) == request.value) {
                kick(slot);
            }
        }
    } else if (request.kind == Request::Kind::Unban) {
        m_bans.remove(request.value);
        m_roster.bans = m_bans.buildRosterEntries();
    } else if (request.kind == Request::Kind::SetItems) {
        std::erase_if(m_applied.commands,
                      [](const Command& each) { return each.kind == Command::Kind::SetItems; });
        m_applied.commands.push_back(
            {Command::Kind::SetItems, FirstSeat, NoSeat, int32_t(value != 0)});
    } else if (request.kind == Request::Kind::SetSkill && value < kSkillNames.size()) {
        m_roster.skill = Skill(value);
        for (Occupant& occupant : m_occupants) {
            if (occupant.bot) {
                occupant.bot.emplace(m_random.next(), m_roster.skill);
            }
        }
    } else if (request.kind == Request::Kind::SetFill && m_roster.netcode == Netcode::Server) {
        m_roster.fillTo = std::min(request.value, m_roster.karts);
        assignKarts();
    }
}

void Room::handle(Seat seat, const MapChangeRequest& request, const Receiving& /*how*/)
{
    if (seat != m_roster.host || request.arenaIndex >= std::ssize(m_arenas)) {
        return;
    }
    if (request.arenaIndex) { // an edit that is still loading must not override it
        m_editedArena.reset();
        m_editReading.reset();
    }
    const Staging pending = m_staging.value_or(Staging{m_settings.arena, m_world.round.mode});
    m_staging = {request.arenaIndex ? m_arenas[*request.arenaIndex] : pending.arena,
                 request.mode.value_or(pending.mode)};
}

void Room::handle(Seat seat, const Say& say, const Receiving& how)
{
    const std::string text = presentableLine(say.text);
    if (!m_occupants[seat].guest->countChat(how.now)) {
        tell(seat, "That was not sent: too many lines at once.");
    } else if (!text.empty()) {
        broadcast(Chat{seat, text});
    }
}

void Room::handle(Seat seat, const EditedArena& edited, const Receiving& /*how*/)
{
    if (seat == m_roster.host) {
        m_editedArena = edited.text;
    }
}

} // namespace kb
