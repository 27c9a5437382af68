// A bad network, put in front of any socket. The WebSocket keeps its order, as TCP does, so a loss
// stalls everything behind it. A datagram is lost, overtaken or repeated by itself.
#pragma once

#include "net/link/link_profile.h"
#include "net/link/packet_fault.h"
#include "net/recycling_queue.h"
#include "net/transport.h"
#include "sim/random.h"

namespace kb {

// One way of a link.
class Way {
public:
    explicit Way(uint32_t seed) : m_random{seed} {}

    // Times count from when the link was first used.
    Time arrival(Time sent, size_t bytes, const LinkProfile& profile, const LinkTrace* trace);
    // The second is a repeat.
    std::array<std::optional<Time>, 2>
    datagramArrivals(Time sent, size_t bytes, const LinkProfile& profile, const LinkTrace* trace);
    void recordOutage(Time end) { m_outageEnd = std::max(end, m_outageEnd.value_or(end)); }
    void reconnect() { m_lastArrival = {}; }
    std::optional<Time> outageEnd() const { return m_outageEnd; }

private:
    Time flight(const LinkProfile& profile);
    void noteDelay(Time sent, Time arrival, const LinkProfile& profile);
    Time departure(Time sent, size_t bytes, const LinkTrace& trace);

    Random m_random;
    Time m_lastArrival{};
    std::optional<Time> m_outageEnd;
    const LinkTrace* m_trace = nullptr;
    int64_t m_slot = 0; // the trace's entry in use, counted through its laps
    size_t m_slotBytesUsed = 0;
};

class Link : public Socket, private SocketListener {
public:
    Link(Socket& inner, LinkProfile profile, uint32_t seed);

    void setProfile(LinkProfile profile) { m_profile = std::move(profile); }
    const LinkProfile& getProfile() const { return m_profile; }
    // Affects the packets sent from `now` for the fault's duration.
    void injectFault(const PacketFault& fault, Time now);

    void open(const std::string& path, SocketListener& listener, Time now) override;
    void openLane(const LaneOffer& offer, Time now) override;
    void send(ByteView bytes, Delivery delivery, Time now) override;
    void close(Time now) override;

    // Hands over what is due.
    void advance(Time now);
    std::optional<Time> nextDue() const;

    // An outage holds a message up by a quarter of a second or more. Negative during one.
    Time sinceOutage(Time now) const;

    // Sends at once what is still on its way up, as a closed socket's system would go on doing.
    void flush(Time now);

private:
    struct Packet {
        Time due;
        SocketNews content;
    };

    struct ActiveFault {
        PacketFault fault;
        Time end;
    };

    // What the active faults do to one packet.
    struct FaultEffect {
        Time delay{};
        bool isLost = false;
        std::optional<Time> repeatDelay;
    };

    FaultEffect getFaultEffect(bool up, Delivery delivery, Time now) const;
    SocketNews& enqueueReliable(size_t byteCount, bool up, Time now);
    void hear(const SocketNews& news, Time now) override;

    Time sinceStart(Time now);
    SocketNews& enqueue(bool up, Time arrival);
    void carry(const SocketNews& news, bool up, Time now);
    void carry(ByteView bytes, Delivery delivery, bool up, Time now);
    void deliverUp(Time until, Time now);

    Socket& m_inner;
    LinkProfile m_profile;
    std::optional<Time> m_start;
    std::vector<ActiveFault> m_faults;
    Way m_upWay;
    Way m_downWay;
    RecyclingQueue<Packet> m_up;
    RecyclingQueue<Packet> m_down;
    Packet m_heard;
    std::string m_path;
    LaneOffer m_offer;
    SocketListener* m_listener = nullptr;
};

} // namespace kb
