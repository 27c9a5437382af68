#include "net/client/session.h"

namespace kb {
namespace {

constexpr Time kRetryPause{0.4};
constexpr Time kFirstAnswerLimit{8};
constexpr Time kOwnFreeze{1};
constexpr Time kGraceSlack{2}; // the server may have noticed the drop later than we did

// Long enough for a proxy in front of the server to restart.
constexpr Time kRefusalLimit{4};

// Shows both ends, and any proxy, that a WebSocket with nothing to carry is still there.
constexpr Time kHeartbeatPause{2};

} // namespace

Session::Session(Socket& socket, std::string path, Transport transport, Hello hello)
    : m_socket(socket),
      m_path(std::move(path)),
      m_transport(transport),
      m_hello(std::move(hello))
{
    m_hello.wantsLane = transport != Transport::WebSocket;
    m_buffer.reserve(kMaxDatagramMessageBytes);
}

void Session::advance(Time now)
{
    // After a freeze of our own, what the server said meanwhile is still waiting to be read.
    if (now - std::exchange(m_lastAdvance, now).value_or(now) > kOwnFreeze) {
        m_lastHeard = now;
        m_heartbeatAt.reset();
    }
    const Status status = m_standing.status;
    if (status == Status::Ended) {
        return;
    }
    if (status == Status::Reconnecting &&
        now - m_lostAt > m_standing.reconnectTimeout + kGraceSlack) {
        end(EndReason::MatchEnded,
            "The match has ended: the server could not be reached again in time.", now);
    } else if (m_dialAt && now >= *m_dialAt) {
        m_dialAt.reset();
        m_lastHeard = now;
        m_socket.open(m_path, *this, now);
    } else if (!m_dialAt && isSilent(now)) {
        m_socket.close(now);
        closed({false, "it did not answer"}, now);
    } else if (status == Status::Playing) {
        probe(now);
    }
}

bool Session::isSilent(Time now) const
{
    const Time limit = m_standing.status == Status::Connecting ? kFirstAnswerLimit : kSilenceLimit;
    return now - std::min(m_lastHeard, m_heartbeatAt.value_or(now)) > limit;
}

void Session::probe(Time now)
{
    if (m_transport == Transport::Udp && !m_lane.wasEverProven() &&
        now - m_helloAt > kFirstAnswerLimit) {
        leave(now, EndReason::Unreachable,
              "The server cannot be reached over UDP. With --transport auto, play goes on over "
              "the WebSocket.");
        return;
    }
    if (m_lane.takeProbe(now)) {
        m_probes.push_back(
            {Series::BytesUp, send(Probe{Probe::kMostPadding}, now, Delivery::Datagram)});
    }
    if (!m_heartbeatAt && m_lane.wasEverProven() && now - m_lastStreamed > kHeartbeatPause) {
        m_heartbeatAt = now;
        m_probes.push_back({Series::BytesUp, send(Probe{}, now)});
    }
}

Parcel Session::send(const ClientMessage& message, Time now, Delivery wanted)
{
    if (m_standing.status != Status::Playing) {
        return {};
    }
    encode(message, m_buffer);
    const Parcel parcel = Parcel::of(m_buffer.size(), wanted);
    m_socket.send(m_buffer, parcel.delivery, now);
    return parcel;
}

Delivery Session::delivery(Time now) const
{
    const bool byLane = m_transport == Transport::Udp ? m_lane.wasEverProven() : m_lane.works(now);
    return byLane ? Delivery::Datagram : Delivery::Reliable;
}

Parcel Session::sendInputs(const ClientMessage& message, std::optional<uint16_t>& itsSerial,
                           Time now)
{
    ++m_serial;
    itsSerial = m_lane.wasEverProven() ? std::optional(m_serial) : std::nullopt;
    return send(message, now, delivery(now));
}

void Session::setInspect(Inspect inspect, Time now)
{
    const bool helloIsYetToGo = m_standing.status == Status::Connecting && m_dialAt;
    if (inspect != m_hello.inspect && (helloIsYetToGo || send(inspect, now).bytes > 0)) {
        m_hello.inspect = inspect;
    }
}

void Session::leave(Time now, EndReason reason, const std::string& explanation)
{
    send(Leave{}, now);
    m_standing.token.reset();
    end(reason, explanation, now);
}

void Session::end(EndReason reason, const std::string& explanation, Time now)
{
    if (m_standing.status == Status::Ended) {
        return;
    }
    m_standing.lostSeat = std::exchange(m_standing.token, std::nullopt).has_value();
    m_standing.status = Status::Ended;
    m_standing.endReason = reason;
    m_standing.explanation = explanation;
    m_socket.close(now);
}

void Session::hear(const SocketNews& news, Time now)
{
    if (const auto* message = std::get_if<Payload>(&news)) {
        received(message->bytes, message->delivery, now);
    } else if (std::holds_alternative<LaneOpened>(news)) {
        m_lane.noteReady();
    } else if (const auto* closure = std::get_if<Closure>(&news)) {
        closed(*closure, now);
    } else {
        opened(now);
    }
}

void Session::opened(Time now)
{
    m_lastHeard = m_helloAt = now;
    m_refusedSince.reset();
    m_socket.send(encoded(ClientMessage(m_hello)), Delivery::Reliable, now);
}

void Session::received(ByteView bytes, Delivery delivery, Time now)
{
    ServerMessage* message = m_decoder.decode(bytes);
    if (!message || (delivery == Delivery::Datagram && !fitsLane(*message))) {
        end(EndReason::Refused, "The server sent a malformed message. Is it a KartBattle server?",
            now);
        return;
    }
    if (const auto* farewell = std::get_if<Farewell>(message)) {
        dismissed(*farewell, now);
        return;
    }
    if (const auto* welcome = std::get_if<Welcome>(message)) {
        seated(*welcome, now);
    }
    m_lastHeard = now;
    if (delivery == Delivery::Datagram) {
        m_lane.noteDatagram(now);
    } else {
        m_lastStreamed = now;
        m_heartbeatAt.reset();
    }
    if (const auto* offer = std::get_if<LaneOffer>(message)) {
        // One for each connection, or a server could have its client send to anyone at will.
        if (m_hello.wantsLane && !std::exchange(m_hasOffer, true)) {
            m_socket.openLane(*offer, now);
        }
    } else if (std::holds_alternative<Probe>(*message)) {
        m_probes.push_back({Series::BytesDown, {bytes.size(), delivery}});
    } else {
        Arrival& arrival = m_arrivals.claim();
        std::swap(arrival.message, *message);
        arrival.at = now;
        arrival.parcel = {bytes.size(), delivery};
    }
}

void Session::dismissed(const Farewell& farewell, Time now)
{
    constexpr std::string_view kReferral = "/play/";
    if (farewell.reason == Farewell::Reason::Elsewhere && isRoomCode(farewell.text) &&
        m_standing.status == Status::Connecting && !m_path.starts_with(kReferral)) {
        m_socket.close(now);
        m_path = std::string(kReferral) + farewell.text;
        m_dialAt = now;
        return;
    }
    m_standing.needsPassword = farewell.reason == Farewell::Reason::NeedsPassword;
    const bool over = farewell.reason == Farewell::Reason::MatchEnded;
    end(over ? EndReason::MatchEnded : EndReason::Refused, farewell.text, now);
}

void Session::seated(const Welcome& welcome, Time now)
{
    m_helloRoundTrip =
        m_standing.status == Status::Playing ? std::nullopt : std::optional(now - m_helloAt);
    m_standing.reconnects += int(m_standing.status == Status::Reconnecting);
    m_standing.status = Status::Playing;
    m_standing.roomCode = welcome.roomCode;
    m_standing.reconnectTimeout = kTickTime * welcome.graceTicks;
    m_path = "/room/" + welcome.roomCode;
    m_standing.token = m_hello.token = welcome.token;
    m_hello.epoch = welcome.epoch;
    m_hello.setup.reset();
}

void Session::closed(const Closure& closure, Time now)
{
    m_lane = {};
    m_hasOffer = false;
    m_heartbeatAt.reset();
    m_refusedSince = closure.nobodyListens ? m_refusedSince.value_or(now) : std::optional<Time>();
    switch (m_standing.status) {
    case Status::Connecting:
        end(closure.turnedAway ? EndReason::Refused : EndReason::Unreachable,
            "Could not join the server: " + closure.detail + ".", now);
        break;
    case Status::Playing:
        m_standing.status = Status::Reconnecting;
        m_lostAt = now;
        m_dialAt = now;
        break;
    case Status::Reconnecting:
        m_dialAt = now + kRetryPause;
        if (m_refusedSince && now - *m_refusedSince >= kRefusalLimit) {
            end(EndReason::MatchEnded, "The match has ended: the server has gone.", now);
        }
        break;
    case Status::Ended:
        break;
    }
}

} // namespace kb
