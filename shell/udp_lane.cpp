#include "shell/udp_lane.h"

#include "shell/text.h"

#include <QHostInfo>
#include <QSslCipher>
#include <QSslConfiguration>
#include <QSslPreSharedKeyAuthenticator>

namespace kb {
namespace {

constexpr std::chrono::milliseconds kWatchInterval{2500};
constexpr std::chrono::milliseconds kFirstPause{50};
constexpr int kMostAtOnce = 256; // datagrams, so that a flood cannot hold the thread

QSslConfiguration laneConfiguration()
{
    QSslConfiguration configuration = QSslConfiguration::defaultDtlsConfiguration();
    configuration.setCiphers({QSslCipher(kLaneCipher)});
    configuration.setPeerVerifyMode(QSslSocket::VerifyNone); // the key proves who it is
    configuration.setCaCertificates({});
    return configuration;
}

} // namespace

UdpLane::UdpLane(LaneOffer offer, const QHostAddress& reached,
                 std::function<void(const SocketNews&)> post)
    : m_offer(std::move(offer)),
      m_post(std::move(post))
{
    connect(&m_socket, &QUdpSocket::readyRead, this, &UdpLane::read);
    m_watchdog.callOnTimeout([this] {
        if (!std::exchange(m_hasHeard, false)) {
            begin();
        }
    });
    const auto start = [this](const QList<QHostAddress>& addresses) {
        m_addresses = addresses;
        if (!addresses.isEmpty()) {
            m_watchdog.start(kWatchInterval);
            // Later, as the first one loads OpenSSL, and the welcome should not wait for that.
            QTimer::singleShot(kFirstPause, this, &UdpLane::begin);
        }
    };
    if (m_offer.host.empty()) {
        start({reached});
    } else if (const QHostAddress literal(toQt(m_offer.host)); !literal.isNull()) {
        start({literal}); // QHostInfo would first wait for its name
    } else {
        QHostInfo::lookupHost(toQt(m_offer.host), this,
                              [start](const QHostInfo& host) { start(host.addresses()); });
    }
}

// From a new port, as the server may still hold the old one's keys.
void UdpLane::begin()
{
    const QHostAddress address = m_addresses[m_attempts++ % m_addresses.size()];
    const bool isIPv4 = address.protocol() == QAbstractSocket::IPv4Protocol;
    m_dtls.reset();
    m_socket.abort();
    m_socket.bind(address.isLoopback()
                      ? QHostAddress(isIPv4 ? QHostAddress::LocalHost : QHostAddress::LocalHostIPv6)
                      : QHostAddress(isIPv4 ? QHostAddress::AnyIPv4 : QHostAddress::AnyIPv6));
    m_dtls = std::make_unique<QDtls>(QSslSocket::SslClientMode);
    m_dtls->setDtlsConfiguration(laneConfiguration());
    m_dtls->setPeer(address, m_offer.port);
    m_dtls->setMtuHint(kLargestDatagram);
    connect(m_dtls.get(), &QDtls::handshakeTimeout, this,
            [this] { m_dtls->handleTimeout(&m_socket); });
    connect(m_dtls.get(), &QDtls::pskRequired, this, [this](QSslPreSharedKeyAuthenticator* asker) {
        asker->setIdentity(QByteArray::fromStdString(m_offer.identity));
        asker->setPreSharedKey(QByteArrayView(m_offer.key).toByteArray());
    });
    m_dtls->doHandshake(&m_socket);
}

void UdpLane::read()
{
    for (int count = 0; count < kMostAtOnce && readDatagram(m_socket, m_incoming); ++count) {
        if (m_incoming.bytes.isEmpty()) {
            continue;
        }
        if (m_dtls->handshakeState() == QDtls::HandshakeInProgress) {
            m_dtls->doHandshake(&m_socket, m_incoming.bytes);
            if (m_dtls->isConnectionEncrypted()) {
                m_hasHeard = true;
                m_post(LaneOpened{});
            }
        } else if (const QByteArray plain = m_dtls->decryptDatagram(&m_socket, m_incoming.bytes);
                   !plain.isEmpty()) {
            m_hasHeard = true;
            m_post(newsOf(bytesOf(plain), Delivery::Datagram));
        }
    }
}

void UdpLane::send(ByteView bytes)
{
    if (m_dtls && m_dtls->isConnectionEncrypted()) {
        m_dtls->writeDatagramEncrypted(&m_socket, borrowed(bytes));
    }
}

} // namespace kb
