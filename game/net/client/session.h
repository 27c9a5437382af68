// A client's connection: dialling, the hello, noticing silence, and getting back to the seat.
#pragma once

#include "net/client/lane_choice.h"
#include "net/recycling_queue.h"
#include "net/transport.h"

namespace kb {

enum class Status : uint8_t { Connecting, Playing, Reconnecting, Ended };
enum class EndReason : uint8_t { Quit, MatchEnded, Unreachable, Refused };

struct Standing {
    Status status = Status::Connecting;
    EndReason endReason = EndReason::Quit;
    std::string explanation; // once ended
    std::string roomCode;
    int reconnects = 0;
    bool lostSeat = false;
    bool needsPassword = false;
    std::optional<Token> token; // of the player slot, from the Welcome until the end
    Time reconnectTimeout{};
};

class Session : private SocketListener {
public:
    struct Arrival {
        ServerMessage message;
        Time at;
        Parcel parcel;
    };

    struct Probed {
        Series direction;
        Parcel parcel;
    };

    Session(Socket& socket, std::string path, Transport transport, Hello hello);

    // Dials, times out and retries as needed.
    void advance(Time now);
    // The caller empties these two.
    RecyclingQueue<Arrival>& arrivals() { return m_arrivals; }
    std::vector<Probed>& probes() { return m_probes; }

    // Nothing is sent unless playing.
    Parcel send(const ClientMessage& message, Time now, Delivery wanted = Delivery::Reliable);
    // The way that inputs go now. They are numbered once they have had two ways to go.
    Delivery delivery(Time now) const;
    Parcel sendInputs(const ClientMessage& message, std::optional<uint16_t>& itsSerial, Time now);

    void setInspect(Inspect inspect, Time now);
    void leave(Time now, EndReason reason, const std::string& explanation);
    void end(EndReason reason, const std::string& explanation, Time now);

    const Standing& standing() const { return m_standing; }
    // None if the last welcome answered no hello.
    std::optional<Time> helloRoundTrip() const { return m_helloRoundTrip; }

private:
    void hear(const SocketNews& news, Time now) override;
    void opened(Time now);
    void received(ByteView bytes, Delivery delivery, Time now);
    bool isSilent(Time now) const;
    void probe(Time now);
    void closed(const Closure& closure, Time now);
    void dismissed(const Farewell& farewell, Time now);
    void seated(const Welcome& welcome, Time now);

    Socket& m_socket;
    std::string m_path;
    Transport m_transport;
    Hello m_hello;
    Standing m_standing;
    Decoder<ServerMessage> m_decoder;
    RecyclingQueue<Arrival> m_arrivals;
    Bytes m_buffer;

    std::optional<Time> m_dialAt{Time::min()}; // while there is no connection
    std::optional<Time> m_lastAdvance;
    std::optional<Time> m_refusedSince;
    Time m_lastHeard{};
    Time m_lostAt{};
    std::optional<Time> m_helloRoundTrip;

    LaneChoice m_lane;
    bool m_hasOffer = false;
    uint16_t m_serial = 0;
    Time m_helloAt{};
    Time m_lastStreamed{};             // the last word on the WebSocket
    std::optional<Time> m_heartbeatAt; // while one is unanswered
    std::vector<Probed> m_probes;
};

} // namespace kb
