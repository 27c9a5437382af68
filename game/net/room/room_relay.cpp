// A room whose players are peers. It referees their warm-up, and from the countdown on only relays.

#include "net/room/room.h"

namespace kb {
namespace {

// More than a peer's present can be ahead of the relay, so that no tick's number is used twice.
constexpr int32_t kHandBackGap = 4 * kTickRate;

} // namespace

void Room::announceWaitFor(Seat slot)
{
    broadcast(Chat{NoSeat, "Waiting up to " +
                               std::to_string(m_occupants[slot].graceLeft / kTickRate) + " s for " +
                               m_roster.seats[slot].name + " to come back."});
}

// The relay would stall at once on a disconnected peer, so the warm-up goes on instead.
bool Room::deferStartForDroppedPeer()
{
    const Seat dropped = m_roster.netcode == Netcode::Server
                             ? NoSeat
                             : findLastSlot(NoTeam, Roster::Driver::Dropped);
    if (std::exchange(m_awaitedPeer, dropped) != dropped && dropped != NoSeat) {
        announceWaitFor(dropped);
    }
    return dropped != NoSeat;
}

// A restarted process has lost its world, and the relay no longer has the ticks that lead to it.
void Room::resumePeer(Seat slot, const Hello& hello)
{
    m_relay->resend(slot);
    if (hello.epoch != m_epoch && m_relay->hasInputsFrom(slot) && !m_staging) {
        m_staging = {m_settings.arena, m_world.round.mode};
        broadcast(Chat{NoSeat, m_roster.seats[slot].name +
                                   " has restarted the game, so the match starts again."});
    }
}

void Room::handOverIfDue()
{
    if (m_roster.netcode == Netcode::Server || m_world.round.phase == Phase::WarmUp) {
        return;
    }
    m_relay = std::make_unique<Relay>(m_world);
    m_peersAreBetweenRounds = true;
    beginEpoch();
}

// The server has no idea of the peers' world, so they come back to a warm-up.
void Room::takeBack()
{
    m_world.tick = std::max(m_world.tick, m_relay->tick() + kHandBackGap);
    m_world.round.phase = Phase::WarmUp;
    m_relay.reset();
    restage({m_staging->arena, m_staging->mode});
}

// The room's own world stands still, but its tick goes on as the room's clock.
void Room::runRelay()
{
    ++m_world.tick;
    for (const Command& command : m_applied.commands) {
        if (command.kind == Command::Kind::SetItems) {
            m_world.round.items = command.serial;
        }
    }
    m_relay->complete(m_applied.commands);
    m_tunings.forgetBefore(m_relay->oldest());
}

void Room::sendRelayed(Seat seat, Guest& guest, bool isDue)
{
    const Delivery wanted = guest.wayBack(m_world.tick);
    if (std::optional<Relayed> news = m_relay->newsFor(seat, wanted, isDue)) {
        news->tuningNumber = uint8_t(
            m_tunings.changeAt(news->ticks.empty() ? m_relay->tick() : news->ticks.back().tick)
                .number);
        news->epoch = m_epoch;
        encode(Feed{.measurements = guest.takeRelayed()}, news->feed);
        m_venue.sendMessage(guest.peer(), std::move(*news), wanted);
    }
}

void Room::handle(Seat seat, const PeerInputs& inputs, const Receiving& how)
{
    Guest& guest = *m_occupants[seat].guest;
    if (!m_relay || inputs.epoch != m_epoch) {
        return;
    }
    m_relay->receive(seat, inputs); // even if overtaken, as a later one may not repeat it
    if (guest.noteWay(inputs.serial, how.delivery, m_world.tick)) {
        guest.noteAcknowledgement(m_world.tick);
        relayReport(seat, inputs.feed);
    }
}

void Room::handle(Seat seat, Checksum checksum, const Receiving& /*how*/)
{
    if (m_relay && checksum.epoch == m_epoch) {
        m_peersAreBetweenRounds = checksum.isBetweenRounds;
        checksum.seat = seat;
        broadcast(checksum, seat);
    }
}

void Room::handle(Seat seat, Evidence evidence, const Receiving& /*how*/)
{
    if (m_relay && evidence.epoch == m_epoch) {
        evidence.seat = seat;
        broadcast(std::move(evidence), seat);
    }
}

} // namespace kb
