#include "support/served.h"

#include <QNetworkDatagram>
#include <QUdpSocket>

using namespace kb;

namespace {

// Stands where a server says that its lane is, and carries one client's datagrams to the real port.
struct Middle : QObject {
    explicit Middle(quint16 port)
    {
        outer.bind(QHostAddress("127.0.0.2"), port);
        inner.bind(QHostAddress::LocalHost);
        connect(&outer, &QUdpSocket::readyRead, this, [this, port] {
            while (outer.hasPendingDatagrams()) {
                last = outer.receiveDatagram();
                carry(inner, last.data(), QHostAddress::LocalHost, port);
            }
        });
        connect(&inner, &QUdpSocket::readyRead, this, [this] {
            while (inner.hasPendingDatagrams()) {
                carry(outer, inner.receiveDatagram().data(), last.senderAddress(),
                      last.senderPort());
            }
        });
    }

    void carry(QUdpSocket& socket, const QByteArray& bytes, const QHostAddress& address, int port)
    {
        seen << bytes;
        if (!blocked && seen.size() != lost) {
            socket.writeDatagram(bytes, address, quint16(port));
        }
    }

    QUdpSocket outer;
    QUdpSocket inner;
    QNetworkDatagram last;
    QByteArrayList seen;
    bool blocked = false;
    int lost = 0; // which datagram, counting both ways from 1
};

// Until forty messages in a row have come that way, but for heartbeats.
bool settlesOn(Delivery delivery, Visitor& visitor)
{
    Tally mark = visitor.client().tally();
    return QTest::qWaitFor(
        [&] {
            const Tally now = visitor.client().tally();
            const int64_t messages = now.messages - mark.messages;
            const int64_t datagrams = now.datagrams - mark.datagrams;
            const int64_t others =
                delivery == Delivery::Datagram ? messages - datagrams : datagrams;
            mark = others > 2 ? now : mark;
            return others <= 2 && messages >= 40;
        },
        kPatienceMs);
}

} // namespace

class UdpTest : public QObject {
    Q_OBJECT

private slots:
    void playMovesToTheLaneAndOffItWhenItIsBlocked()
    {
        const int port = freePort();
        const RunningServer server(
            {"--threads", "1", "--udp-host", "127.0.0.2", "--udp-port", QString::number(port)});
        Middle middle{quint16(port)};
        Visitor visitor(server.address("/new"), {12, 12});
        visitor.hands->script = slalom;
        QVERIFY(settlesOn(Delivery::Datagram, visitor));
        middle.blocked = true;
        QVERIFY(settlesOn(Delivery::Reliable, visitor));
        QTest::qWait(5000); // so long that the client begins afresh
        middle.blocked = false;
        QVERIFY(settlesOn(Delivery::Datagram, visitor));

        // Old, damaged, cut and empty datagrams, from the client's own address.
        for (QByteArray bytes : middle.seen.last(100) + QByteArrayList{QByteArray(1, 0)}) {
            middle.inner.writeDatagram(bytes, QHostAddress::LocalHost, quint16(port));
            bytes.back() = char(~bytes.back());
            middle.inner.writeDatagram(bytes, QHostAddress::LocalHost, quint16(port));
            middle.inner.writeDatagram(bytes.left(20), QHostAddress::LocalHost, quint16(port));
            middle.inner.writeDatagram({}, QHostAddress::LocalHost, quint16(port));
        }
        QVERIFY(settlesOn(Delivery::Datagram, visitor));
        QCOMPARE(visitor.client().standing().reconnects, 0);
        QVERIFY(visitor.client().tally().ticksChecked > 0);
        QCOMPARE(visitor.client().tally().desyncs, 0);
        for (const QByteArray& bytes : std::as_const(middle.seen)) {
            VERIFY_WITHIN(bytes.size(), 1, 1200 - 48);
            QVERIFY(!bytes.contains(QByteArray(64, 0))); // a probe's padding, were it in the clear
        }

        // From an address that has proved nothing, a recorded hello gets less than it took.
        QUdpSocket stranger;
        const QByteArray hello = middle.seen.first();
        stranger.writeDatagram(hello, QHostAddress::LocalHost, quint16(port));
        SOON(stranger.hasPendingDatagrams());
        VERIFY_WITHIN(stranger.receiveDatagram().data().size(), 1, hello.size() - 1);
    }

    void theHandshakeSurvivesTheLossOfAnyOfItsDatagrams()
    {
        const int port = freePort();
        const RunningServer server(
            {"--threads", "1", "--udp-host", "127.0.0.2", "--udp-port", QString::number(port)});
        for (int lost = 1; lost <= 6; ++lost) {
            Middle middle{quint16(port)};
            middle.lost = lost;
            BareClient client(server.address(), Hello{.wantsLane = true});
            bool opened = false;
            const UdpLane lane(client.settled().offer.value(), {},
                               [&](const SocketNews&) { opened = true; });
            SOON(opened);
        }
    }

    void aWrongKeyOpensNoLane()
    {
        const RunningServer server;
        BareClient client(server.address(), Hello{.wantsLane = true});
        const LaneOffer offer = client.settled().offer.value();
        LaneOffer forged = offer;
        forged.key[0] ^= 1U;
        std::array<bool, 2> opened{};
        const UdpLane wrong(forged, QHostAddress(QHostAddress::LocalHost),
                            [&](const SocketNews&) { opened[0] = true; });
        const UdpLane right(offer, QHostAddress(QHostAddress::LocalHost),
                            [&](const SocketNews&) { opened[1] = true; });
        SOON(opened[1]);
        QTest::qWait(500);
        QVERIFY(!opened[0]);
    }

    void aServerMayOfferNone()
    {
        const RunningServer server({"--no-udp"});
        BareClient client(server.address(), Hello{.wantsLane = true});
        QVERIFY(client.settled().welcome && !client.offer);
    }
};

QTEST_GUILESS_MAIN(UdpTest)
#include "udp_test.moc"
