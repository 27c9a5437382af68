// Who sits where in a room: joining, dropping, returning, watching, and the bots that fill it.

#include "net/room/room.h"

#include "net/room/names.h"

namespace kb {
namespace {

constexpr size_t kMaxDepartedPlayers = 64;

// Compares every part, so that the time taken says nothing about a guess.
template <class Secret>
bool matches(const Secret& secret, const Secret& guess)
{
    size_t difference = secret.size() ^ guess.size();
    for (size_t index = 0; index < guess.size() && !secret.empty(); ++index) {
        difference |= size_t(secret[index % secret.size()] ^ guess[index]);
    }
    return difference == 0;
}

Seat firstOf(Roster::Driver driver, const Roster& roster)
{
    const auto found = std::ranges::find(roster.seats, driver, &Roster::Entry::driver);
    return found == roster.seats.end() ? NoSeat : Seat(found - roster.seats.begin());
}

} // namespace

int Room::people() const
{
    return int(std::ranges::count_if(m_occupants,
                                     [](const Occupant& each) { return each.token.has_value(); }));
}

bool Room::hasKartToSpare() const
{
    return firstOf(Roster::Driver::Bot, m_roster) != NoSeat ||
           (countKarts() < m_roster.karts && firstOf(Roster::Driver::Nobody, m_roster) != NoSeat);
}

Seat Room::seatOf(PeerId peer) const
{
    const auto found = std::ranges::find_if(m_occupants, [&](const Occupant& each) {
        return each.guest && each.guest->peer() == peer;
    });
    return found == m_occupants.end() ? NoSeat : Seat(found - m_occupants.begin());
}

void Room::admit(PeerId peer, const Hello& hello, const Token& token)
{
    if (m_bans.contains(m_venue.originOf(peer))) {
        m_venue.refuse(peer, Refusal::Kicked,
                       "The host has banned your network address from this room, by removing a "
                       "player who used it. The host can lift the ban under Players.");
    } else if (m_relay) {
        m_venue.refuse(peer, Refusal::RoomFull,
                       "This room's players have begun a match among themselves. It opens again "
                       "when its host picks a mode or an arena.");
    } else if (!m_roster.locked || matches(m_settings.password, hello.password)) {
        seatPerson(peer, hello, token);
    } else if (hello.password.empty()) {
        m_venue.dismiss(peer, Farewell::Reason::NeedsPassword, "This room has a password.");
    } else {
        m_venue.noteRefusal(peer, Refusal::WrongPassword);
        m_venue.dismiss(peer, Farewell::Reason::NeedsPassword, "That is not this room's password.");
    }
}

// A bot gives way if there is one. With no kart to spare, a newcomer watches.
void Room::seatPerson(PeerId peer, const Hello& hello, const Token& token)
{
    const bool watching = (hello.watch && m_roster.netcode == Netcode::Server) || !hasKartToSpare();
    const Seat bot = watching ? NoSeat : firstOf(Roster::Driver::Bot, m_roster);
    const Seat seat = bot != NoSeat ? bot : firstOf(Roster::Driver::Nobody, m_roster);
    if (seat == NoSeat) {
        m_venue.refuse(peer, Refusal::RoomFull,
                       "Room " + m_settings.code + " is full: it has " +
                           std::to_string(m_occupants.size()) + " seats.");
        return;
    }
    const Team botTeam = getTeam(seat);
    occupy(seat, Roster::Driver::Person, hello.name);
    m_occupants[seat].token = token;
    m_occupants[seat].wantedColour = hello.colour;
    if (!watching) {
        const Team formerTeam = findFormerTeam(m_venue.originOf(peer), m_roster.seats[seat].name);
        giveKart(seat, formerTeam != NoTeam ? formerTeam : botTeam);
    } else if (!hello.watch) {
        m_kartQueue.push_back(seat);
    }
    connect(seat, peer, hello);
    if (m_roster.host == NoSeat && !m_settings.isPublic) {
        m_roster.host = seat;
    }
    broadcast(Chat{NoSeat, m_roster.seats[seat].name + (watching ? " is watching." : " joined.")});
    assignKarts();
}

Team Room::findFormerTeam(Origin origin, const std::string& name) const
{
    const auto found =
        std::ranges::find_last_if(m_departedPlayers, [&](const DepartedPlayer& player) {
            return player.origin == origin && player.name == name;
        });
    return found.empty() ? NoTeam : found.front().team;
}

bool Room::reseat(PeerId peer, const Hello& hello)
{
    for (Seat seat{}; seat < m_world.endSeat(); ++seat) {
        const Occupant& occupant = m_occupants[seat];
        if (occupant.token && hello.token && matches(*occupant.token, *hello.token)) {
            if (occupant.guest) {
                m_venue.dismiss(occupant.guest->peer(), Farewell::Reason::MatchEnded,
                                "Your seat was taken back from another connection.");
            }
            connect(seat, peer, hello);
            return true;
        }
    }
    return false;
}

void Room::connect(Seat seat, PeerId peer, const Hello& hello)
{
    m_occupants[seat].guest.emplace(peer, m_settings.inspectable ? hello.inspect : Inspect{},
                                    m_epoch, m_world.tick);
    m_occupants[seat].origin = m_venue.originOf(peer);
    m_occupants[seat].inputs.letGo();
    m_roster.seats[seat].driver = Roster::Driver::Person;
    if (m_relay) {
        resumePeer(seat, hello);
    }
    if (const auto offer = hello.wantsLane ? m_venue.offerLane(peer) : std::nullopt) {
        m_venue.sendMessage(peer, *offer);
    }
}

// A slot's later order replaces its earlier one, so they cannot pile up within a tick. A Leave
// stays before a Join, as the rules may score it.
void Room::order(const Command& command)
{
    std::erase_if(m_applied.commands, [&](const Command& each) {
        return each.seat == command.seat &&
               (each.kind == Command::Kind::Join || each.kind == command.kind);
    });
    m_applied.commands.push_back(command);
}

void Room::occupy(Seat seat, Roster::Driver driver, std::string_view name)
{
    m_occupants[seat] = {};
    m_roster.seats[seat] = {};
    m_roster.seats[seat] = {
        .driver = driver, .name = presentableName(name, m_roster), .watching = true};
}

void Room::vacate(Seat seat)
{
    const bool wasPerson = m_occupants[seat].token.has_value();
    const std::string name = m_roster.seats[seat].name;
    if (wasPerson && getTeam(seat) != NoTeam && m_world.round.phase != Phase::WarmUp) {
        m_departedPlayers.push_back({m_occupants[seat].origin, name, getTeam(seat)});
        if (m_departedPlayers.size() > kMaxDepartedPlayers) {
            m_departedPlayers.pop_front();
        }
    }
    std::erase(m_kartQueue, seat);
    m_occupants[seat] = {};
    m_roster.seats[seat] = {};
    order({Command::Kind::Leave, seat});
    if (m_relay) {
        m_relay->remove(seat);
    }
    if (wasPerson) {
        broadcast(Chat{NoSeat, name + " left."});
    }
    if (m_roster.host == seat) {
        const Seat present = firstOf(Roster::Driver::Person, m_roster);
        m_roster.host = present != NoSeat ? present : firstOf(Roster::Driver::Dropped, m_roster);
        if (m_roster.host != NoSeat) {
            broadcast(Chat{NoSeat, m_roster.seats[m_roster.host].name + " is now the host."});
        }
    }
}

void Room::drop(Seat seat)
{
    Occupant& occupant = m_occupants[seat];
    occupant.guest.reset();
    occupant.graceLeft = m_settings.graceTicks;
    occupant.inputs.letGo();
    m_roster.seats[seat].driver = Roster::Driver::Dropped;
    if (m_relay) {
        announceWaitFor(seat);
    }
}

void Room::disconnected(PeerId peer)
{
    if (const Seat seat = seatOf(peer); seat != NoSeat) {
        drop(seat);
    }
}

// A kick bars the player's address from the room, unless that would bar the host's own.
void Room::kick(Seat seat)
{
    if (const Origin origin = m_occupants[seat].origin;
        origin != m_occupants[m_roster.host].origin) {
        m_bans.add(origin, m_roster.seats[seat].name);
        m_roster.bans = m_bans.buildRosterEntries();
    }
    expel(seat, Refusal::Kicked, "The host removed you from the room.");
}

void Room::expel(Seat seat, Refusal refusal, const std::string& why)
{
    if (const std::optional<Guest>& guest = m_occupants[seat].guest) {
        m_venue.refuse(guest->peer(), refusal, why);
    }
    vacate(seat);
    assignKarts();
}

void Room::end(const std::string& why)
{
    for (Occupant& occupant : m_occupants) {
        if (occupant.guest) {
            m_venue.dismiss(occupant.guest->peer(), Farewell::Reason::MatchEnded, why);
        }
        occupant = {};
    }
}

} // namespace kb
