#include "net/client/client.h"

#include "net/client/peer_replica.h"
#include "net/client/served_replica.h"
#include "tuning/input_error.h"

namespace kb {
namespace {

// The inspection feed is left out of what a client counts.
template <class Message>
size_t feedBytesOf(const Message& message)
{
    return std::visit(
        [](const auto& content) -> size_t {
            if constexpr (requires { content.feed; }) {
                return content.feed.size();
            }
            return 0;
        },
        message);
}

// None for a message that cannot be of another epoch than the last Welcome's.
std::optional<MatchEpoch> getMessageEpoch(const ServerMessage& message)
{
    return std::visit(
        [](const auto& content) -> std::optional<MatchEpoch> {
            if constexpr (requires { content.epoch; }) {
                return content.epoch;
            }
            return std::nullopt;
        },
        message);
}

} // namespace

Client::Client(Socket& socket, JoinRequest request, const ClientSettings& settings)
    : m_settings(settings),
      m_arenaCache(std::move(request.arenaCache)),
      m_session(socket, std::move(request.path), settings.transport,
                {.name = request.name.substr(0, kMaxNameBytes),
                 .token = request.token,
                 .setup = std::move(request.setup),
                 .inspect = settings.inspect,
                 .colour = request.colour,
                 .password = request.password.substr(0, kMaxNameBytes),
                 .watch = request.watch})
{}

void Client::advance(Driver& driver, Time now)
{
    m_session.advance(now);
    if (standing().status == Status::Ended) {
        return;
    }
    if (m_replica) {
        m_replica->catchUp(now);
    }
    for (const Session::Arrival& arrival : m_session.arrivals()) {
        if (!std::holds_alternative<Welcome>(arrival.message)) {
            countBytes(Series::BytesDown, arrival.parcel, feedBytesOf(arrival.message), arrival.at);
        }
        std::visit([&](const auto& message) { take(message, arrival, now); }, arrival.message);
    }
    m_session.arrivals().clear();
    for (const auto& [direction, parcel] : m_session.probes()) {
        countBytes(direction, parcel, 0, now);
    }
    m_session.probes().clear();
    if (!m_replica || m_seating || standing().status == Status::Ended) {
        return;
    }
    m_replica->drive(driver, now, m_session.delivery(now), m_news);
    shareMeasurements();
    sendNews(now);
    sendRequests(now);
    stopIfPeersDiffer(now);
    // Someone who watches everyone's errors wants this client's desync check too.
    m_session.setInspect({m_settings.inspect.ticks || m_roster.watched, m_settings.inspect.players},
                         now);
}

Time Client::nextDue(Time now) const
{
    const bool ticking = m_replica && !m_seating && standing().status != Status::Ended;
    return std::min(ticking ? m_replica->nextTickTime() : Time::max(), now + kTickTime);
}

void Client::countBytes(Series direction, Parcel parcel, size_t feedBytes, Time now)
{
    if (m_replica && parcel.bytes > 0) {
        parcel.bytes -= feedBytes;
        m_replica->monitor().noteBytes(direction, parcel, now);
    }
}

// A hash or evidence waits for a seat to be got back. Inputs do not: they are stale by then.
void Client::sendNews(Time now)
{
    for (ClientMessage& message : m_news) {
        std::visit(
            [&](auto& content) {
                if constexpr (requires { content.epoch; }) {
                    content.epoch = m_epoch;
                }
                if constexpr (requires { content.feed; }) {
                    encode(std::exchange(m_unreported, {}), content.feed);
                    const Parcel sent = m_session.sendInputs(message, content.serial, now);
                    countBytes(Series::BytesUp, sent, content.feed.size(), now);
                } else {
                    m_outbox.push_back(message);
                }
            },
            message);
    }
    m_news.clear();
}

void Client::sendRequests(Time now)
{
    if (standing().status != Status::Playing) {
        return;
    }
    // A slider's first value goes at once, and its stream of later ones at the pace of the
    // controls.
    if (m_wantedTuning && now - m_lastRetune.value_or(-Time::max()) >= kTickTime * kInputBatch) {
        m_lastRetune = now;
        m_outbox.emplace_back(Retune{*std::exchange(m_wantedTuning, std::nullopt)});
    }
    if (m_followed != m_toldFollowed && m_followed != NoSeat && m_followed != m_replica->seat()) {
        m_outbox.emplace_back(Request{Request::Kind::Follow, m_toldFollowed = m_followed});
    }
    for (const ClientMessage& message : std::exchange(m_outbox, {})) {
        countBytes(Series::BytesUp, m_session.send(message, now), 0, now);
    }
}

void Client::shareMeasurements()
{
    Measurements& measurements = m_replica->monitor().measurements();
    if (!measurements.empty()) {
        m_observers.tell(&ClientObserver::onMeasurements, measurements);
    }
    if (m_roster.watched) {
        m_unreported.measurements.append(measurements, kMaxMeasurements);
    }
    measurements.samples.clear();
    measurements.corrections.clear();
}

void Client::stopIfPeersDiffer(Time now)
{
    const auto* peer = dynamic_cast<const PeerReplica*>(m_replica.get());
    if (peer && peer->mismatch()) {
        const Mismatch& mismatch = *peer->mismatch();
        m_session.leave(
            now, EndReason::MatchEnded,
            "The match was stopped: your game and another player's went apart on tick " +
                std::to_string(mismatch.tick.count) + ", first in " + mismatch.difference.field +
                ".");
    }
}

void Client::noteFrameTime(Time time)
{
    if (m_replica) {
        m_replica->monitor().noteFrameTime(time);
    }
}

void Client::appendQueueSizes(QueueSizes& sizes) const
{
    sizes.emplace_back("client requests", m_outbox.size());
    if (m_replica) {
        sizes.emplace_back("tuning changes", m_replica->tunings().changes().size());
        sizes.emplace_back("confirmed worlds", m_replica->countConfirmedWorlds());
    }
}

Tally Client::tally() const
{
    Tally tally = m_tally;
    tally.reconnects = standing().reconnects;
    tally.lostSeats = int(standing().lostSeat);
    return tally;
}

void Client::take(const Welcome& welcome, const Session::Arrival& /*arrival*/, Time now)
{
    try {
        m_seating = {m_arenaCache->load(welcome.arena, "The server's arena"), welcome.seat,
                     TuningTimeline(welcome.tuning), welcome.netcode};
    } catch (const InputError& error) {
        m_session.end(EndReason::Refused, error.what(), now);
        return;
    }
    m_wantedTuning = m_lastWantedTuning; // it may have gone into a dead connection
    m_toldFollowed = NoSeat;
    m_epoch = welcome.epoch;
    m_isPeer = welcome.netcode != Netcode::Server;
    m_observers.tell(&ClientObserver::onSeated, m_seating->arena, welcome.seat);
    m_observers.tell(&ClientObserver::onTuning, welcome.tuning);
}

void Client::take(const Roster& roster, const Session::Arrival& /*arrival*/, Time /*now*/)
{
    m_roster = roster;
    m_observers.tell(&ClientObserver::onRoster, roster);
}

void Client::take(const TuningChange& change, const Session::Arrival& /*arrival*/, Time /*now*/)
{
    if (m_seating) {
        m_seating->tunings.add(change);
    } else if (m_replica) {
        m_replica->take(change);
    }
    m_observers.tell(&ClientObserver::onTuning, change);
}

void Client::take(const Chat& chat, const Session::Arrival& /*arrival*/, Time /*now*/)
{
    m_observers.tell(&ClientObserver::onChat, chat, m_roster);
}

bool Client::startReplica(const Seating& seating, const Snapshot& snapshot, Time arrival)
{
    State first;
    if (snapshot.isSteps ||
        decodeState(
            snapshot.state, [](ShortTick) { return nullptr; }, first) != Decoded::Fine ||
        seating.seat >= first.world.endSeat() ||
        first.world.pads.size() != seating.arena->pads.size()) {
        return false;
    }
    const Replica::Surroundings with{seating.arena, seating.seat, m_settings, m_observers, m_tally};
    const Time roundTrip =
        m_session.helloRoundTrip().value_or(m_replica ? m_replica->roundTrip() : Time{});
    auto* peer = dynamic_cast<PeerReplica*>(m_replica.get());
    if (seating.netcode == Netcode::Server) {
        m_replica =
            std::make_unique<ServedReplica>(with, seating.tunings, first, arrival, roundTrip);
    } else if (!peer || !peer->resume(first.world, seating.tunings)) {
        m_replica = std::make_unique<PeerReplica>(with, seating.tunings, first, seating.netcode,
                                                  arrival, roundTrip);
    }
    return true;
}

// A datagram can overtake the Welcome of its epoch, or arrive after that of a later one.
void Client::takeForReplica(const Session::Arrival& arrival, Time now)
{
    if (getMessageEpoch(arrival.message).value_or(m_epoch) != m_epoch) {
        return;
    }
    const auto* snapshot = std::get_if<Snapshot>(&arrival.message);
    bool understood = true;
    if (!m_seating) {
        understood = m_replica && m_replica->take(arrival, now);
    } else if (snapshot && arrival.parcel.delivery == Delivery::Reliable) {
        understood = startReplica(*std::exchange(m_seating, std::nullopt), *snapshot, arrival.at);
    }
    if (!understood) {
        m_session.end(EndReason::Refused, "The server sent a malformed snapshot.", now);
    }
}

} // namespace kb
