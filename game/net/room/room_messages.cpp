// What a room does with each message from a seated player.

#include "net/room/room.h"

namespace kb {

void Room::receive(PeerId peer, ByteView bytes, Delivery delivery, Time now)
{
    const Seat seat = seatOf(peer);
    if (seat == NoSeat) {
        return;
    }
    if (!m_occupants[seat].guest->countMessage(bytes.size(), m_world.tick, now)) {
        expel(seat, Refusal::MessageRate, "The server closed the connection: too many messages.");
    } else if (const ClientMessage* message = m_venue.decode(bytes);
               message && (delivery == Delivery::Reliable || fitsLane(*message))) {
        std::visit([&](const auto& content) { handle(seat, content, {now, delivery}); }, *message);
    } else {
        expel(seat, Refusal::Malformed, "The server closed the connection: a malformed message.");
    }
}

void Room::handle(Seat seat, const Controls& controls, const Receiving& how)
{
    Occupant& occupant = m_occupants[seat];
    if (m_relay || !occupant.guest->noteWay(controls.serial, how.delivery, m_world.tick)) {
        return;
    }
    occupant.inputs.receive(controls.first.near(m_world.tick), controls.ticks, controls.repeated,
                            m_world.tick);
    // The inputs of an earlier epoch still hold for their ticks; what it acknowledges does not.
    if (controls.epoch == m_epoch) {
        occupant.guest->noteControls(controls, m_world.tick, how.now - m_tickTime);
        relayReport(seat, controls.feed);
    }
}

void Room::handle(Seat seat, const Probe& probe, const Receiving& how)
{
    m_venue.sendMessage(m_occupants[seat].guest->peer(), probe, how.delivery);
}

// Another's request is not an offence: the host's role may have passed on while it travelled.
void Room::handle(Seat seat, const Retune& retune, const Receiving& /*how*/)
{
    if (seat == m_roster.host) {
        m_wantedTuning = retune.tuning;
    }
}

void Room::handle(Seat seat, const Inspect& inspect, const Receiving& /*how*/)
{
    if (m_settings.inspectable) {
        m_occupants[seat].guest->inspect = inspect;
    }
}

// A client speaks only for itself and the recent past, and not on what the server measures.
void Room::relayReport(Seat seat, ByteView feed)
{
    std::optional<Feed> report = m_roster.watched ? decodeFeed(feed) : std::nullopt;
    if (!report) {
        return;
    }
    Measurements& measurements = report->measurements;
    const auto isUntimely = [&](Tick tick) {
        return tick > latestTick() || latestTick() - tick > kOldestBaseline;
    };
    std::erase_if(measurements.samples, [&](const Sample& each) { return isUntimely(each.tick); });
    std::erase_if(measurements.corrections,
                  [&](const Correction& each) { return isUntimely(each.noticed); });
    for (Sample& sample : measurements.samples) {
        sample.seat = seat;
        for (const Series series :
             {Series::InputLead, Series::LateInputs, Series::ServerTickTime}) {
            sample.steps[size_t(series)] = Sample::kMissing;
        }
    }
    for (Correction& correction : measurements.corrections) {
        correction.seat = seat;
    }
    relay(measurements, seat);
}

void Room::handle(Seat seat, const Leave& /*leave*/, const Receiving& /*how*/)
{
    m_venue.close(m_occupants[seat].guest->peer());
    vacate(seat);
    assignKarts();
}

void Room::handle(Seat seat, const Hello& /*hello*/, const Receiving& /*how*/)
{
    expel(seat, Refusal::Malformed, "The server closed the connection: a second hello.");
}

} // namespace kb
