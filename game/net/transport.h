// How a client reaches a network that it knows nothing of. No call here may call back before it
// returns. A server's side is room/venue.h.
#pragma once

#include "wire/messages.h"

namespace kb {

inline constexpr int32_t kSnapshotInterval = 3; // ticks
inline constexpr int32_t kInputBatch = 2;       // ticks in one message

// A client keeps the snapshots of this many ticks, as baselines and for its longest view delay.
inline constexpr int32_t kSnapshotHistoryTicks = 160;

// Either end gives a connection up after this long without a word.
inline constexpr Time kSilenceLimit{4.5};

// How one message went.
struct Parcel {
    size_t bytes = 0;
    Delivery delivery = Delivery::Reliable;

    // One that is too large for a datagram goes on the WebSocket.
    static Parcel of(size_t bytes, Delivery wanted)
    {
        return {bytes, bytes <= kMaxDatagramMessageBytes ? wanted : Delivery::Reliable};
    }

    // With its WebSocket frame or DTLS record, which is what a proxy on the way would count.
    size_t framedBytes(bool fromClient) const
    {
        return bytes +
               (delivery == Delivery::Datagram ? 29 : (fromClient ? 6 : 2) + (bytes > 125 ? 2 : 0));
    }
};

struct Closure {
    bool nobodyListens = false; // the host answered, and has no server on that port
    std::string detail;
    bool turnedAway = false; // by a server, before the WebSocket opened
};

struct Opened {};

struct LaneOpened {};

struct Payload {
    Bytes bytes;
    Delivery delivery = Delivery::Reliable;
};

using SocketNews = std::variant<Opened, Payload, Closure, LaneOpened>;

inline SocketNews newsOf(ByteView bytes, Delivery delivery)
{
    return Payload{{bytes.begin(), bytes.end()}, delivery};
}

// The same, in the memory of the message that it was before.
inline void refill(SocketNews& news, ByteView bytes, Delivery delivery)
{
    auto& message =
        std::holds_alternative<Payload>(news) ? std::get<Payload>(news) : news.emplace<Payload>();
    message.bytes.reserve(kUsualMostBytes);
    message.bytes.assign(bytes.begin(), bytes.end());
    message.delivery = delivery;
}

class SocketListener {
public:
    virtual ~SocketListener() = default;
    virtual void hear(const SocketNews& news, Time now) = 0;
};

// After open or close, nothing more is heard of the connection before.
class Socket {
public:
    virtual ~Socket() = default;
    virtual void open(const std::string& path, SocketListener& listener, Time now) = 0;
    // It keeps trying for as long as the connection lasts. Until then datagrams are lost.
    virtual void openLane(const LaneOffer& offer, Time now) = 0;
    virtual void send(ByteView bytes, Delivery delivery, Time now) = 0;
    virtual void close(Time now) = 0;
};

} // namespace kb
