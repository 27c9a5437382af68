// One thread's share of the rooms, with their connections. Nothing here knows the game: bytes go
// in and out.
#pragma once

#include "net/room/tick_pacer.h"
#include "server/commons.h"
#include "server/connection.h"
#include "server/lanes.h"

#include <QTimer>

namespace kb {

// Made, used and destroyed on its thread.
class Worker : public QObject, private Venue, private Connection::Owner {
public:
    Worker(size_t index, Commons& commons, MailThread& thread, LaneSockets sockets);
    ~Worker() override;

    void adopt(Arrival& arrival);
    void drain();
    void shutDown();

private:
    void send(PeerId peer, ByteView bytes, Delivery delivery) override;
    void close(PeerId peer) override;
    uint32_t random() override;
    std::optional<LaneOffer> offerLane(PeerId peer) override;
    Origin originOf(PeerId peer) const override;
    bool mayGuess(PeerId peer) override;
    bool mayOpenRoom(PeerId peer) override;
    void noteRefusal(std::optional<PeerId> peer, Refusal refusal) override;
    bool claimRoom() override;
    void releaseRoom() override;
    std::shared_ptr<const ArenaReading> readArena(const std::string& text,
                                                  const std::string& name) override;
    Time stopwatch() const override;

    void receive(Connection& connection, ByteView bytes) override;
    void lose(Connection& connection, std::optional<Refusal> refusal) override;

    const Gate::Pass* passOf(PeerId peer) const;
    void receive(PeerId peer, ByteView bytes, Delivery delivery, Time waited);
    void tick();
    void reportClosed();
    void publishRooms();
    void flush();
    void rest();

    size_t m_index;
    Commons& m_commons;
    WorkerMetrics& m_metrics;
    MailThread& m_thread;
    Lanes m_lanes;
    Lobby m_lobby;
    TickPacer m_pacer;
    QTimer m_timer;
    std::optional<Time> m_wokeAt; // if it slept with its eyes off the sockets
    Time m_lastWork{};
    uint64_t m_lastPeer = 0;
    std::unordered_map<PeerId, Connection*> m_connections; // children of this
    std::vector<QPointer<Connection>> m_unflushed;
    std::vector<PeerId> m_closed; // which the lobby is yet to hear of
};

} // namespace kb
