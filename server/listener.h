// Accepts TCP connections on the addresses that the host has named.
#pragma once

#include "server/handshake.h"

namespace kb {

// Localhost is both loopbacks, and :: is every address of both families. None if it is unknown.
QList<QHostAddress> addressesOf(const QString& name);

class Listener : public QObject {
public:
    // Throws InputError.
    Listener(Commons& commons, Handshake::Taker take);

    // The first address that it listens on.
    const QUrl& url() const { return m_url; }
    const QList<QHostAddress>& addresses() const { return m_addresses; }

    // Connections that have been accepted go on.
    void close();

    // For a renewed one. A file that is no good leaves the old one in use.
    void rereadCertificate();

private:
    class Port;

    void listenOn(const QString& name);
    void accept(qintptr descriptor);

    Commons& m_commons;
    Handshake::Taker m_take;
    std::optional<QSslConfiguration> m_tls;
    QUrl m_url;
    QList<QHostAddress> m_addresses;
    Allowance m_explanations;
};

} // namespace kb
