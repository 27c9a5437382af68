// All that a server does for peers who step their own worlds: it puts their inputs side by side,
// and passes each tick on once it has everyone's. Its own commands ride on the next such tick, so
// all apply them on the same one.
#pragma once

#include "net/queue_sizes.h"
#include "net/room/edition.h"
#include "wire/messages.h"

#include <deque>

namespace kb {

class Relay {
public:
    // Those with a kart in the world are the peers.
    explicit Relay(const World& start);

    // The world that the peers began from.
    Edition& start() { return m_start; }
    // The newest that has everyone's input, and the oldest that somebody may lack.
    Tick tick() const { return m_tick; }
    Tick oldest() const { return m_tick - int32_t(m_log.size()); }

    void receive(Seat seat, const PeerInputs& inputs);
    // What was on its way to the peer may be lost.
    void resend(Seat seat);
    // No later tick waits for it.
    void remove(Seat seat) { m_peers[seat].reset(); }

    // Takes the commands if a tick is complete.
    void complete(std::vector<Command>& commands);

    // None if the peer knows it all, unless a sign of life is due.
    std::optional<Relayed> newsFor(Seat seat, Delivery delivery, bool isDue);

    // Whether a process has played in this slot since the start.
    bool hasInputsFrom(Seat slot) const;
    void appendQueueSizes(QueueSizes& sizes) const;

private:
    struct Peer {
        std::deque<Input> waiting; // from the next tick on
        Tick acknowledged;
        Tick streamed; // all up to this is sure to arrive
        bool hasNews = false;
    };

    Edition m_start;
    Tick m_tick;
    std::vector<std::optional<Peer>> m_peers; // by seat
    std::deque<AppliedTick> m_log;
};

} // namespace kb
