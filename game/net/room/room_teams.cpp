// Which team each kart is on. A player's choice holds or is refused, and bots even out the rest.

#include "net/room/room.h"

#include "sim/modes/modes.h"

#include <format>

namespace kb {

// Commands wait for the next tick, so a pending Join overrides the world.
Team Room::getTeam(Seat slot) const
{
    if (!m_roster.seats[slot].hasKart()) {
        return NoTeam;
    }
    for (const Command& command : m_applied.commands) {
        if (command.kind == Command::Kind::Join && command.seat == slot) {
            return Team(command.serial - 1);
        }
    }
    return m_world.karts[slot].team;
}

int Room::countTeamKarts(Team team) const
{
    int count = 0;
    for (Seat slot{}; slot < m_world.endSeat(); ++slot) {
        count += int(getTeam(slot) == team);
    }
    return count;
}

Team Room::findSmallerTeam() const
{
    if (!rulesOf(m_world.round.mode).hasTeams) {
        return NoTeam;
    }
    return countTeamKarts(SecondTeam) < countTeamKarts(FirstTeam) ? SecondTeam : FirstTeam;
}

// With NoTeam, of any team.
Seat Room::findLastSlot(Team team, Roster::Driver driver) const
{
    for (auto slot = Seat(m_world.endSeat() - 1); slot != NoSeat; slot = Seat(slot - 1)) {
        if (m_roster.seats[slot].driver == driver && (team == NoTeam || getTeam(slot) == team)) {
            return slot;
        }
    }
    return NoSeat;
}

// Prefers the larger team's.
Seat Room::findBotToRemove() const
{
    const Team smaller = findSmallerTeam();
    const Seat bot =
        smaller == NoTeam ? NoSeat : findLastSlot(rivalOf(smaller), Roster::Driver::Bot);
    return bot != NoSeat ? bot : findLastSlot(NoTeam, Roster::Driver::Bot);
}

void Room::orderJoin(Seat slot, Team team)
{
    order({Command::Kind::Join, slot, NoSeat, team + 1});
}

void Room::switchTeam(Seat slot)
{
    const Team team = getTeam(slot);
    if (team == NoTeam) {
        return;
    }
    if (m_world.round.phase != Phase::WarmUp) {
        tell(slot, "Teams can be changed only in the warm-up.");
    } else if (countTeamKarts(team) == 1 && countTeamKarts(rivalOf(team)) > 0 &&
               findLastSlot(rivalOf(team), Roster::Driver::Bot) == NoSeat) {
        tell(slot, "You cannot change team: yours would have no kart.");
    } else {
        m_occupants[slot].hasChosenTeam = true;
        orderJoin(slot, rivalOf(team));
        balanceTeamsWithBots();
    }
}

void Room::balanceTeamsWithBots()
{
    for (Team smaller = findSmallerTeam();
         smaller != NoTeam && countTeamKarts(rivalOf(smaller)) > countTeamKarts(smaller) + 1;) {
        const Seat bot = findLastSlot(rivalOf(smaller), Roster::Driver::Bot);
        if (bot == NoSeat) {
            return;
        }
        orderJoin(bot, smaller);
    }
}

// Once a player has chosen a team, the sizes are deliberate, and only an empty team is filled.
void Room::balanceTeamsWithPlayers()
{
    const Team smaller = findSmallerTeam();
    const bool hasChoices = std::ranges::any_of(m_occupants, &Occupant::hasChosenTeam);
    while (smaller != NoTeam && countTeamKarts(rivalOf(smaller)) > countTeamKarts(smaller) + 1 &&
           (!hasChoices || countTeamKarts(smaller) == 0)) {
        Seat moved = NoSeat;
        for (Seat slot{}; slot < m_world.endSeat(); ++slot) {
            const bool isBetter = moved == NoSeat || m_occupants[moved].hasChosenTeam ||
                                  !m_occupants[slot].hasChosenTeam;
            moved = getTeam(slot) == rivalOf(smaller) && isBetter ? slot : moved;
        }
        orderJoin(moved, smaller);
        broadcast(Chat{NoSeat, std::format("{} changes team, to even the sides.",
                                           m_roster.seats[moved].name)});
    }
}

} // namespace kb
