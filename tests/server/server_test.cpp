#include "shell/address.h"
#include "support/served.h"
#include "support/wiretap.h"

using namespace kb;

class ServerTest : public QObject {
    Q_OBJECT

private slots:
    void itListensOnLoopbackAndListsOnlyPublicRooms()
    {
        const RunningServer server;
        QVERIFY(server.output.startsWith("listening on ws://127.0.0.1:"));
        Visitor open(server.address());
        Visitor closed(server.address("/new"));
        QTRY_VERIFY_WITH_TIMEOUT(open.isSeated() && closed.isSeated(), kPatienceMs);

        QVERIFY(
            answerTo("GET /healthz HTTP/1.1\r\n\r\n", server.address()).startsWith("HTTP/1.1 200"));
        const QJsonArray rooms = roomsAt(server.address());
        QCOMPARE(rooms.size(), 1);
        QCOMPARE("/room/" + rooms[0]["code"].toString(), open.roomPath());
        QCOMPARE(rooms[0]["players"].toInt(), 1);
    }

    void aCutOrSilencedConnectionComesBackToItsSeat()
    {
        const RunningServer server;
        const double idleFiles = metricAt(server.address(), "process_open_fds");
        Wiretap tap(server.address());
        Visitor visitor(tap.address("/new"));
        QTRY_VERIFY_WITH_TIMEOUT(visitor.isSeated() && visitor.kart(0).onTrack(), kPatienceMs);
        const Kart before = visitor.kart(0);
        for (const int round : {1, 2}) {
            tap.breakConnections(round == 2);
            QTRY_COMPARE_WITH_TIMEOUT(visitor.client().standing().reconnects, round, kPatienceMs);
            QCOMPARE(visitor.client().standing().status, Status::Playing);
            QCOMPARE(visitor.kart(0).life, before.life);
            QVERIFY(visitor.kart(0).motion == before.motion);
        }
        visitor.player.leave();
        SOON(metricAt(server.address(), "process_open_fds") <= idleFiles);
    }

    void aServerThatStopsOrDiesEndsTheMatch()
    {
        for (const bool politely : {true, false}) {
            RunningServer server;
            Visitor visitor(server.address());
            QTRY_VERIFY_WITH_TIMEOUT(visitor.isSeated(), kPatienceMs);
            politely ? server.interrupt() : server.kill();
            QCOMPARE(server.finish(), politely ? 0 : -1);
            QTRY_COMPARE_WITH_TIMEOUT(visitor.client().standing().status, Status::Ended,
                                      kPatienceMs);
            QCOMPARE(visitor.client().standing().endReason, EndReason::MatchEnded);
            VERIFY_CONTAINS(visitor.client().standing().explanation, "The match has ended");
        }
    }

    void aRefusedConnectionIsSaidSo()
    {
        const QUrl gone = RunningServer().address();
        Visitor visitor(gone);
        QTRY_COMPARE_WITH_TIMEOUT(visitor.client().standing().endReason, EndReason::Unreachable,
                                  kPatienceMs);
        VERIFY_CONTAINS(visitor.client().standing().explanation,
                        gone.authority() + ": Connection refused");
    }

    void aPortInUseIsOneClearLine()
    {
        const RunningServer first;
        Program second("kartbattle-server", {"--port", QString::number(first.address().port())});
        QCOMPARE(second.finish(), 2);
        VERIFY_CONTAINS(second.errors, "already in use\n");
    }

    void addressesAreTakenAsPeopleTypeThem()
    {
        QCOMPARE(parseAddress(" WS://Example.org:99/room/ab#x\n").toString(),
                 "ws://example.org:99/room/ab");
        QCOMPARE(parseAddress("localhost:8000").toString(), "ws://localhost:8000");
        QCOMPARE(parseAddress("127.0.0.1/new").toString(), "ws://127.0.0.1:7460/new");
        QCOMPARE(parseAddress("::1").toString(), "ws://[::1]:7460");
        QCOMPARE(parseAddress("<https://example.org/room/AB?x=1>.").toString(),
                 "wss://example.org/room/AB");
        QCOMPARE(parseAddress("http://[::1]:9/").toString(), "ws://[::1]:9/");
        QCOMPARE(parseAddress("example.org:443").toString(), "wss://example.org:443");
        VERIFY_CONTAINS(complaintOf([] { parseAddress("ftp://host"); }), "not a server's address");
        VERIFY_CONTAINS(complaintOf([] { parseAddress(""); }), "not a server's address");
    }
};

QTEST_GUILESS_MAIN(ServerTest)
#include "server_test.moc"
