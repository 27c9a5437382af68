// A client's WebSocket on a worker's thread, held to what one client may cost.
#pragma once

#include "server/arrival.h"

#include <QPointer>
#include <QWebSocket>

namespace kb {

class Connection : public QObject {
public:
    class Owner {
    public:
        virtual ~Owner() = default;
        virtual void receive(Connection& connection, ByteView bytes) = 0;
        // The connection is no use any more. There is a refusal if that was the client's fault.
        virtual void lose(Connection& connection, std::optional<Refusal> refusal) = 0;
    };

    Connection(PeerId peer, Arrival& arrival, Owner& owner);
    ~Connection() override;

    PeerId peer() const { return m_peer; }
    const Gate::Pass& pass() const { return *m_pass; }

    // True if that is the first since the last flush.
    bool send(ByteView bytes);
    void flush();

    // Stops listening to the client, gives it time to read what was sent, and deletes itself.
    void close();

    // How long the system held the newest bytes before they were read, to a few milliseconds.
    Time waited() const;

private:
    void upgraded(QWebSocket* socket);
    void meterReading();
    void lose(std::optional<Refusal> refusal);

    PeerId m_peer;
    Owner& m_owner;
    std::unique_ptr<Gate::Pass> m_pass;
    QPointer<QTcpSocket> m_tcp; // which Qt deletes if the upgrade fails
    QWebSocket* m_socket = nullptr;
    Allowance m_framing;
    qint64 m_unexplained = 0; // bytes at hand that no frame's payload has accounted for
    bool m_hasUnsent = false;
    bool m_closed = false;
};

} // namespace kb
