#include "server/dtls_server.h"

#include "shell/dtls.h"

#include <QRandomGenerator>
#include <QtEndian>

#include <gnutls/dtls.h>

namespace kb {
namespace {

// The lane's cipher, and no other.
constexpr auto kCiphers = "NONE:+VERS-DTLS1.2:+PSK:+CHACHA20-POLY1305:+AEAD:+COMP-NULL:+SIGN-ALL";

constexpr qsizetype kRecordHeadBytes = 13; // the last two are the length of the rest
constexpr char kHandshakeRecord = 22;
constexpr char kClientHello = 1;

} // namespace

QByteArray makeSecret(int words)
{
    std::vector<quint32> secret(words);
    QRandomGenerator::system()->generate(secret.begin(), secret.end());
    return {reinterpret_cast<const char*>(secret.data()), words * qsizetype(sizeof(quint32))};
}

DtlsServer::DtlsServer(KeyFinder findKey)
    : m_findKey(std::move(findKey)),
      m_cookieSecret(makeSecret(8)),
      m_plain(kLargestDatagram)
{
    gnutls_priority_t ciphers = nullptr;
    gnutls_priority_init(&ciphers, kCiphers, nullptr);
    m_ciphers.reset(ciphers);
    gnutls_psk_server_credentials_t credentials = nullptr;
    gnutls_psk_allocate_server_credentials(&credentials);
    m_credentials.reset(credentials);
    gnutls_psk_set_server_credentials_function(
        credentials, [](gnutls_session_t session, const char* identity, gnutls_datum_t* out) {
            const QByteArray key =
                static_cast<DtlsServer*>(gnutls_transport_get_ptr(session))->m_findKey(identity);
            if (key.isEmpty()) {
                return -1;
            }
            *out = {static_cast<uint8_t*>(gnutls_malloc(key.size())), unsigned(key.size())};
            std::ranges::copy(key, out->data);
            return 0;
        });
}

// The records of one call go out as one datagram.
ssize_t DtlsServer::push(void* server, const void* bytes, size_t size)
{
    Bytes& output = static_cast<DtlsServer*>(server)->m_output;
    const auto* first = static_cast<const uint8_t*>(bytes);
    if (output.size() + size <= kLargestDatagram) {
        output.insert(output.end(), first, first + size);
    }
    return ssize_t(size);
}

ssize_t DtlsServer::pull(void* server, void* bytes, size_t most)
{
    const QByteArrayView input = std::exchange(static_cast<DtlsServer*>(server)->m_input, {});
    if (input.isEmpty() || size_t(input.size()) > most) {
        errno = EAGAIN;
        return -1;
    }
    std::ranges::copy(input, static_cast<char*>(bytes));
    return input.size();
}

// Only whole ones: GnuTLS would fill up one that was cut short from the datagrams after it.
bool DtlsServer::feedRecord(QByteArrayView& datagram)
{
    const qsizetype size =
        kRecordHeadBytes + (datagram.size() < kRecordHeadBytes
                                ? 0
                                : qFromBigEndian<quint16>(datagram.data() + kRecordHeadBytes - 2));
    m_input = size <= datagram.size() ? datagram.first(size) : QByteArrayView();
    datagram = datagram.sliced(m_input.size());
    return !m_input.isEmpty();
}

DtlsServer::Session DtlsServer::greet(QByteArrayView datagram, QByteArray sender)
{
    m_output.clear();
    if (datagram.size() <= kRecordHeadBytes || datagram[0] != kHandshakeRecord ||
        datagram[kRecordHeadBytes] != kClientHello) {
        return nullptr;
    }
    gnutls_datum_t secret{reinterpret_cast<uint8_t*>(m_cookieSecret.data()),
                          unsigned(m_cookieSecret.size())};
    gnutls_dtls_prestate_st soFar{};
    QByteArray hello = datagram.toByteArray();
    const int verdict = gnutls_dtls_cookie_verify(&secret, sender.data(), sender.size(),
                                                  hello.data(), hello.size(), &soFar);
    if (verdict == GNUTLS_E_BAD_COOKIE) {
        gnutls_dtls_cookie_send(&secret, sender.data(), sender.size(), &soFar, this, push);
    }
    gnutls_session_t session = nullptr;
    if (verdict != 0 ||
        gnutls_init(&session, GNUTLS_SERVER | GNUTLS_DATAGRAM | GNUTLS_NONBLOCK) != 0) {
        return nullptr;
    }
    gnutls_priority_set(session, m_ciphers.get());
    gnutls_credentials_set(session, GNUTLS_CRD_PSK, m_credentials.get());
    gnutls_dtls_prestate_set(session, &soFar);
    gnutls_dtls_set_mtu(session, kLargestDatagram);
    gnutls_handshake_set_max_packet_length(session, 4 * size_t{kLargestDatagram});
    gnutls_transport_set_ptr(session, this);
    gnutls_transport_set_push_function(session, push);
    gnutls_transport_set_pull_function(session, pull);
    gnutls_transport_set_pull_timeout_function(session, [](void* server, unsigned /*wait*/) {
        return int(!static_cast<DtlsServer*>(server)->m_input.isEmpty());
    });
    return Session(session);
}

DtlsServer::Progress DtlsServer::shakeHands(const Session& session, QByteArrayView datagram)
{
    m_output.clear();
    while (feedRecord(datagram)) {
        const int result = gnutls_handshake(session.get());
        if (result == GNUTLS_E_SUCCESS || gnutls_error_is_fatal(result) != 0) {
            return result == GNUTLS_E_SUCCESS ? Progress::Done : Progress::Failed;
        }
    }
    return Progress::Waiting;
}

QByteArray DtlsServer::identityOf(const Session& session)
{
    return gnutls_psk_server_get_username(session.get());
}

ByteView DtlsServer::decrypt(const Session& session, QByteArrayView datagram)
{
    m_output.clear();
    while (feedRecord(datagram)) {
        if (const ssize_t size = gnutls_record_recv(session.get(), m_plain.data(), m_plain.size());
            size > 0) {
            return ByteView(m_plain).first(size);
        }
    }
    return {};
}

void DtlsServer::encrypt(const Session& session, ByteView message)
{
    m_output.clear();
    gnutls_record_send(session.get(), message.data(), message.size());
}

} // namespace kb
