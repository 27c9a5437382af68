#include "server/lanes.h"

#include "server/log.h"
#include "shell/command_line.h"
#include "shell/steady_clock.h"

#include <linux/sockios.h>
#include <sys/ioctl.h>

namespace kb {
namespace {

constexpr int kSystemBufferBytes = 4 << 20; // a tick's datagrams of all its clients wait there
constexpr Rate kGreetingRate{2000, 1000};
constexpr Time kStaleAfter{2}; // a client begins afresh only after longer than this

// Of one reading, so that a flood cannot hold the tick up. Clients then go back to the WebSocket.
constexpr size_t kSpareDatagrams = 256;
constexpr size_t kDatagramsPerClient = 8;

// By the wall clock, so the caller must hold it to what is possible.
Time ageOfLastDatagram(const QUdpSocket& socket)
{
    timeval stamp{};
    ioctl(int(socket.socketDescriptor()), SIOCGSTAMP, &stamp);
    return std::chrono::system_clock::now().time_since_epoch() -
           std::chrono::seconds(stamp.tv_sec) - std::chrono::microseconds(stamp.tv_usec);
}

} // namespace

LaneSockets bindLaneSockets(const ServerSettings& settings, const QList<QHostAddress>& addresses,
                            int tcpPort, int worker)
{
    const int first = settings.udpPort.value_or(tcpPort);
    auto port = quint16(first == 0 || first + worker > 65535 ? 0 : first + worker);
    LaneSockets sockets;
    for (const QHostAddress& address : addresses) {
        auto socket = std::make_unique<QUdpSocket>();
        const bool anyWillDo = !settings.udpPort && sockets.empty();
        if (socket->bind(address, port) || (anyWillDo && socket->bind(address, 0))) {
            port = socket->localPort();
            socket->setSocketOption(QAbstractSocket::ReceiveBufferSizeSocketOption,
                                    kSystemBufferBytes);
            socket->moveToThread(nullptr);
            sockets.push_back(std::move(socket));
        } else if (sockets.empty()) {
            CommandLine::fail(
                QString("cannot listen on %1 UDP port %2: %3")
                    .arg(address.toString(), QString::number(port), socket->errorString()));
        }
    }
    if (!sockets.empty()) {
        qCInfo(serverLog) << "worker" << worker << "has UDP port" << port;
    }
    return sockets;
}

Lanes::Lanes(LaneSockets sockets, Commons& commons, Receiver receive)
    : m_sockets(std::move(sockets)),
      m_commons(commons),
      m_receive(std::move(receive)),
      m_dtls([this](const QByteArray& identity) {
          const auto found = m_peerOf.constFind(identity);
          return found == m_peerOf.cend() ? QByteArray() : m_offers[*found].key;
      }),
      m_greetings(kGreetingRate)
{
    for (const std::unique_ptr<QUdpSocket>& socket : m_sockets) {
        socket->moveToThread(thread());
        connect(socket.get(), &QUdpSocket::readyRead, this, [this, &socket] { read(*socket); });
    }
}

std::optional<LaneOffer> Lanes::offer(PeerId peer)
{
    if (m_sockets.empty()) {
        return std::nullopt;
    }
    const Offer& offer = m_offers[peer] = {makeSecret(3).toHex(), makeSecret(8)};
    m_peerOf[offer.identity] = peer;
    return LaneOffer{m_commons.settings.udpHost.toStdString(), m_sockets.front()->localPort(),
                     offer.identity.toStdString(), Bytes(offer.key.begin(), offer.key.end())};
}

void Lanes::send(PeerId peer, ByteView bytes)
{
    const auto found = m_offers.find(peer);
    const Association* association = found == m_offers.end() ? nullptr : found->second.association;
    if (association) {
        m_dtls.encrypt(association->session, bytes);
        sendOutput(*association->socket, association->endpoint);
    }
}

void Lanes::sendOutput(QUdpSocket& socket, const Endpoint& to)
{
    if (const QByteArrayView output = m_dtls.output(); !output.isEmpty()) {
        socket.writeDatagram(output.data(), output.size(), to.first, to.second);
    }
}

void Lanes::close(PeerId peer)
{
    if (const auto entry = m_offers.extract(peer)) {
        m_peerOf.remove(entry.mapped().identity);
        forget(entry.mapped().association);
    }
}

void Lanes::forget(const Association* association)
{
    if (!association) {
        return;
    }
    const auto offer = association->peer ? m_offers.find(*association->peer) : m_offers.end();
    if (offer != m_offers.end() && offer->second.association == association) {
        offer->second.association = nullptr;
    }
    m_associations.erase(Endpoint(association->endpoint));
}

void Lanes::read(QUdpSocket& socket)
{
    const Time now = steadyNow();
    size_t left = kSpareDatagrams + kDatagramsPerClient * m_offers.size();
    for (; left > 0 && readDatagram(socket, m_incoming); --left) {
        const auto found = m_associations.find({m_incoming.address, m_incoming.port});
        if (found == m_associations.end()) {
            greet(socket, now);
        } else if (found->second.peer) {
            take(found->second, now);
        } else {
            shakeHands(found->second, m_incoming.bytes, now);
        }
    }
}

void Lanes::take(Association& association, Time now)
{
    const ByteView message = m_dtls.decrypt(association.session, m_incoming.bytes);
    sendOutput(*association.socket, association.endpoint); // the handshake's end, if that was lost
    if (!message.empty()) {
        association.heardAt = now;
        m_receive(*association.peer, message, ageOfLastDatagram(*association.socket));
    } else if (now - association.heardAt > kStaleAfter) {
        greet(*association.socket, now); // a router may give a new client the old one's port
    }
}

void Lanes::greet(QUdpSocket& socket, Time now)
{
    if (m_offers.empty() || !m_greetings.spend(1, now)) {
        return;
    }
    const Endpoint endpoint{m_incoming.address, m_incoming.port};
    const QHostAddress address = unmapped(endpoint.first);
    DtlsServer::Session session = m_dtls.greet(
        m_incoming.bytes, address.toString().toUtf8() + ' ' + QByteArray::number(endpoint.second));
    sendOutput(socket, endpoint);
    if (!session) {
        return;
    }
    if (!address.isLoopback() && !m_commons.gate.mayShakeHands(address, now)) {
        m_commons.metrics.noteRefusal(Refusal::AddressRate, address.toString());
        return;
    }
    if (const auto stale = m_associations.find(endpoint); stale != m_associations.end()) {
        forget(&stale->second);
    }
    m_deadlines.emplace_back(now + m_commons.settings.limits.handshake, endpoint);
    shakeHands(m_associations[endpoint] = {std::move(session), &socket, endpoint}, m_incoming.bytes,
               now);
}

// The identity travels in the clear, so a lane is replaced only by one that has proved the key.
void Lanes::shakeHands(Association& association, QByteArrayView datagram, Time now)
{
    const DtlsServer::Progress progress = m_dtls.shakeHands(association.session, datagram);
    sendOutput(*association.socket, association.endpoint);
    if (progress == DtlsServer::Progress::Waiting) {
        return;
    }
    const auto owner = m_peerOf.constFind(DtlsServer::identityOf(association.session));
    if (progress == DtlsServer::Progress::Failed || owner == m_peerOf.cend()) {
        forget(&association);
        return;
    }
    association.peer = *owner;
    association.heardAt = now;
    forget(std::exchange(m_offers[*owner].association, &association));
}

void Lanes::sweep(Time now)
{
    for (; !m_deadlines.empty() && m_deadlines.front().first < now; m_deadlines.pop_front()) {
        const auto found = m_associations.find(m_deadlines.front().second);
        if (found != m_associations.end() && !found->second.peer) {
            m_associations.erase(found);
        }
    }
}

} // namespace kb
