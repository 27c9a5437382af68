// Who gets a room's karts: players first, then queued spectators in their order, then bots.

#include "net/room/room.h"

#include "net/room/names.h"

#include <format>

namespace kb {

int Room::countKarts() const
{
    return int(std::ranges::count_if(m_roster.seats, &Roster::Entry::hasKart));
}

// A person gets the colour that they want unless another person has it.
void Room::giveKart(Seat seat, Team team)
{
    const int32_t wanted = m_occupants[seat].wantedColour;
    const auto holder = std::ranges::find(m_roster.seats, wanted, &Roster::Entry::colour);
    if (wanted >= 0 && holder != m_roster.seats.end() && holder->driver == Roster::Driver::Bot) {
        holder->colour = rarestColour(m_roster, seat);
    }
    m_roster.seats[seat].colour = rarestColour(m_roster, wanted >= 0 ? wanted : seat);
    orderJoin(seat, team != NoTeam ? team : findSmallerTeam());
    m_roster.seats[seat].watching = false;
}

// Or spectating would be a way to a fresh life.
bool Room::mustWaitForNextRound(Seat slot) const
{
    return m_world.round.phase == Phase::Fighting &&
           m_occupants[slot].roundGivenUp == m_world.round.number;
}

void Room::setWatching(Seat seat, bool watching)
{
    Roster::Entry& entry = m_roster.seats[seat];
    if (watching) {
        std::erase(m_kartQueue, seat);
        m_occupants[seat].wasToldOfQueue = false;
    }
    if (watching && !entry.watching) {
        entry = {.driver = entry.driver, .name = entry.name, .watching = true};
        m_occupants[seat].roundGivenUp =
            m_world.round.phase == Phase::Fighting ? m_world.round.number : -1;
        m_occupants[seat].hasChosenTeam = false;
        order({Command::Kind::Leave, seat});
    } else if (!watching && entry.watching && !std::ranges::contains(m_kartQueue, seat)) {
        m_kartQueue.push_back(seat);
    }
    assignKarts();
}

void Room::serveKartQueue()
{
    for (Roster::Entry& entry : m_roster.seats) {
        entry.queueRank = 0;
    }
    int32_t rank = 0;
    for (const Seat slot : std::vector(m_kartQueue)) {
        const Seat bot = findBotToRemove();
        const bool isKartFree = countKarts() < m_roster.karts;
        if (mustWaitForNextRound(slot) || (bot == NoSeat && !isKartFree)) {
            m_roster.seats[slot].queueRank = ++rank;
            continue;
        }
        if (bot != NoSeat && (!isKartFree || countKarts() >= m_roster.fillTo)) {
            vacate(bot);
        }
        std::erase(m_kartQueue, slot);
        giveKart(slot, NoTeam);
        if (std::exchange(m_occupants[slot].wasToldOfQueue, false)) {
            tell(slot, "A kart is free, and it is yours.");
        }
    }
}

// After a tick, so that a newcomer has been welcomed.
void Room::notifyKartQueue()
{
    for (const Seat slot : m_kartQueue) {
        Occupant& occupant = m_occupants[slot];
        if (occupant.guest && occupant.guest->welcomed &&
            !std::exchange(occupant.wasToldOfQueue, true)) {
            tell(slot, mustWaitForNextRound(slot)
                           ? "You can drive again when this round is over."
                           : std::format("Every kart is taken. You are number {} in the queue.",
                                         m_roster.seats[slot].queueRank));
        }
    }
}

void Room::balanceBots()
{
    for (Seat seat{}; seat < m_world.endSeat() && countKarts() < m_roster.fillTo; ++seat) {
        if (m_roster.seats[seat].driver == Roster::Driver::Nobody) {
            occupy(seat, Roster::Driver::Bot, botName(seat));
            m_occupants[seat].bot.emplace(m_random.next(), m_roster.skill);
            giveKart(seat, NoTeam);
        }
    }
    while (countKarts() > m_roster.fillTo && findBotToRemove() != NoSeat) {
        vacate(findBotToRemove());
    }
}

// Call after anything that frees a kart, takes one, or changes the fill.
void Room::assignKarts()
{
    serveKartQueue();
    balanceBots();
    balanceTeamsWithBots();
}

} // namespace kb
