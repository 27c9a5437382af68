// A new connection, until its request has come: TLS, the limits, and then a page or a hand-over.
#pragma once

#include "server/arrival.h"
#include "server/http_request.h"
#include "server/status_pages.h"

#include <QSslConfiguration>

namespace kb {

// Deletes itself.
class Handshake : public QObject {
public:
    using Taker = std::function<void(Arrival)>;

    // The socket is a QSslSocket if the server has a certificate.
    Handshake(std::unique_ptr<QTcpSocket> socket, std::unique_ptr<Gate::Pass> pass,
              Commons& commons, const Taker& take, QObject* parent);

private:
    void read();
    bool isSecured();
    bool findClient(const HttpRequest& request);
    void respond(const HttpRequest& request);
    void handOver(const QByteArray& path);
    void refuse(Refusal refusal, const Page& page);
    void answer(const Page& page, bool withBody = true);

    std::unique_ptr<Gate::Pass> m_pass;
    std::unique_ptr<QTcpSocket> m_socket;
    Commons& m_commons;
    const Taker& m_take;
    bool m_done = false;
};

} // namespace kb
