// A worker's end of its clients' UDP lanes. It keeps nothing for an address, and sends it only a
// small cookie, until that address has shown that it can be reached.
#pragma once

#include "server/commons.h"
#include "server/dtls_server.h"
#include "shell/dtls.h"

namespace kb {

// One port on each address. They belong to no thread.
using LaneSockets = std::vector<std::unique_ptr<QUdpSocket>>;

// The port that was asked for, or else the TCP port's number, counted up for each worker. Throws
// InputError if one that was asked for is taken; otherwise any free one will do.
LaneSockets bindLaneSockets(const ServerSettings& settings, const QList<QHostAddress>& addresses,
                            int tcpPort, int worker);

class Lanes : public QObject {
public:
    // Also says how long the system held the datagram before it was read.
    using Receiver = std::function<void(PeerId, ByteView, Time waited)>;

    Lanes(LaneSockets sockets, Commons& commons, Receiver receive);

    std::optional<LaneOffer> offer(PeerId peer);
    void send(PeerId peer, ByteView bytes);
    void close(PeerId peer);

    // Forgets the handshakes that have taken too long.
    void sweep(Time now);

private:
    using Endpoint = std::pair<QHostAddress, quint16>;
    struct EndpointHash {
        size_t operator()(const Endpoint& endpoint) const { return qHash(endpoint); }
    };

    struct Association {
        DtlsServer::Session session;
        QUdpSocket* socket = nullptr;
        Endpoint endpoint;
        Time heardAt{};
        std::optional<PeerId> peer; // once it has proved that peer's key
    };

    struct Offer {
        QByteArray identity;
        QByteArray key;
        Association* association = nullptr;
    };

    void read(QUdpSocket& socket);
    void take(Association& association, Time now);
    void greet(QUdpSocket& socket, Time now);
    void shakeHands(Association& association, QByteArrayView datagram, Time now);
    void sendOutput(QUdpSocket& socket, const Endpoint& to);
    void forget(const Association* association);

    LaneSockets m_sockets;
    Commons& m_commons;
    Receiver m_receive;
    DtlsServer m_dtls;
    Allowance m_greetings;
    std::unordered_map<PeerId, Offer> m_offers;
    QHash<QByteArray, PeerId> m_peerOf; // by identity
    std::unordered_map<Endpoint, Association, EndpointHash> m_associations;
    std::deque<std::pair<Time, Endpoint>> m_deadlines;
    Incoming m_incoming;
};

} // namespace kb
