// The server's side of DTLS, from bytes to bytes. It is on GnuTLS: QDtls makes a whole context for
// each client, and OpenSSL itself keeps 40 KB of buffers for each.
#pragma once

#include "wire/bits.h"

#include <QByteArray>

#include <functional>
#include <memory>

#include <gnutls/gnutls.h>

namespace kb {

class DtlsServer {
    template <class Handle, void (*Free)(Handle)>
    using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                                  std::integral_constant<decltype(Free), Free>>;

public:
    using Session = Owned<gnutls_session_t, gnutls_deinit>;

    // Gives nothing for an identity that it does not know.
    using KeyFinder = std::function<QByteArray(const QByteArray& identity)>;
    explicit DtlsServer(KeyFinder findKey);

    // Null, with nothing kept, unless the datagram is a hello with the cookie for this sender. The
    // handshake then begins with the same datagram.
    Session greet(QByteArrayView datagram, QByteArray sender);

    enum class Progress : uint8_t { Waiting, Done, Failed };
    Progress shakeHands(const Session& session, QByteArrayView datagram);
    static QByteArray identityOf(const Session& session);

    // Empty if it is damaged, repeated or not for us. It lasts until the next call.
    ByteView decrypt(const Session& session, QByteArrayView datagram);
    void encrypt(const Session& session, ByteView message);

    // The datagram that the last call wants sent, if any. It lasts until the next call.
    QByteArrayView output() const { return m_output; }

private:
    static ssize_t push(void* server, const void* bytes, size_t size);
    static ssize_t pull(void* server, void* bytes, size_t most);
    bool feedRecord(QByteArrayView& datagram);

    KeyFinder m_findKey;
    QByteArray m_cookieSecret;
    Owned<gnutls_priority_t, gnutls_priority_deinit> m_ciphers;
    Owned<gnutls_psk_server_credentials_t, gnutls_psk_free_server_credentials> m_credentials;
    QByteArrayView m_input; // all sessions share these, which are done with between calls
    Bytes m_plain;
    Bytes m_output;
};

// From the system's random source.
QByteArray makeSecret(int words);

} // namespace kb
