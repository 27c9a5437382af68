// The first bytes of a connection are peeked at, and what they say is used as the server uses it.

#include "server/gate.h"
#include "server/http_request.h"
#include "target.h"

#include <tuple>

namespace kb {
namespace {

auto partsOf(const HttpRequest& request)
{
    return std::tie(request.state, request.isHead, request.isUpgrade, request.path,
                    request.forwardedFor);
}

void findClient(const QByteArray& forwardedFor)
{
    const QList<Subnet> proxies{QHostAddress::parseSubnet("127.0.0.0/8"),
                                QHostAddress::parseSubnet("2001:db8::/48")};
    const QHostAddress stranger("192.0.2.1");
    expect(clientBehind(stranger, forwardedFor, proxies) == stranger,
           "only a trusted proxy speaks for another address");
    const QHostAddress client = clientBehind(QHostAddress::LocalHost, forwardedFor, proxies);
    if (!client.isNull()) {
        originOf(client);
        expect(std::ranges::all_of(client.toString().toStdString(),
                                   [](char letter) { return letter > ' ' && letter <= '~'; }),
               "an address is one word in a log");
    }
}

} // namespace

bool tryInput(ByteView input)
{
    using State = HttpRequest::State;
    const QByteArrayView bytes(input.data(), std::ssize(input));
    const HttpRequest request = parseRequest(bytes);
    expect(request.state != State::Incomplete || bytes.size() < kMaxRequestBytes,
           "nobody is waited for past the limit");
    for (const qsizetype size : {bytes.size() / 4, bytes.size() / 2, bytes.size() * 7 / 8}) {
        const HttpRequest early = parseRequest(bytes.first(size));
        expect(early.state == State::Incomplete || partsOf(early) == partsOf(request),
               "how a request is cut into packets changes no answer");
    }
    if (request.state != State::Complete) {
        return false;
    }
    expect(request.path.startsWith('/'), "a path begins with a slash");
    destinationOf(request.path.toStdString());
    findClient(request.forwardedFor);
    return true;
}

std::vector<Bytes> seedInputs()
{
    const std::string upgrade = " HTTP/1.1\r\nHost: localhost\r\nUpgrade: WebSocket\r\n"
                                "X-Forwarded-For: ::ffff:192.0.2.7, 2001:db8::1%eth0\r\n"
                                "x-forwarded-for: 127.0.0.2\r\n\r\n";
    const std::string padding = "Cookie: " + std::string(kMaxRequestBytes - 64, 'x');
    return {bytesOf("HEAD /healthz HTTP/1.0\r\n\r\n"), bytesOf("GET /new" + upgrade),
            bytesOf("GET /room/abc%3234/?a=b" + upgrade), bytesOf("GET /play/ABC234" + upgrade),
            bytesOf("GET /rooms HTTP/1.1\r\n" + padding + "\r\n\r\n" + std::string(128, 'y'))};
}

} // namespace kb
