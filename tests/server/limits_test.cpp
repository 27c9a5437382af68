#include "server/gate.h"
#include "server/http_request.h"
#include "support/served.h"
#include "wire/player_key.h"

#include <QTcpSocket>

using namespace kb;

namespace {

const QStringList kBehindProxy{"--trusted-proxies", "127.0.0.1"};

QString pathOf(const BareClient& client)
{
    return "/room/" + asText(client.welcome.value().roomCode);
}

// Writes its own frames, and reads only when it is told to.
class FrameWriter : public QTcpSocket {
public:
    FrameWriter(const QUrl& server, const QByteArray& path)
    {
        setReadBufferSize(4096);
        connectToHost(server.host(), quint16(server.port()));
        write("GET " + path +
              " HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
              "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n");
        waitForReadyRead(kPatienceMs);
    }

    // Under 126 bytes, with a mask of zeros.
    static QByteArray frame(uint8_t opcode, ByteView payload = {})
    {
        return QByteArray(1, char(opcode)) + char(0x80U | payload.size()) + QByteArray(4, 0) +
               QByteArrayView(payload).toByteArray();
    }
    void send(const ClientMessage& message) { write(frame(0x82, encoded(message))); }
};

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void anAddressHasSoManyConnectionsButLoopbackHasAny()
    {
        const RunningServer server(kBehindProxy + QStringList{"--max-per-address", "2"});
        std::list<BareClient> clients;
        const auto complaintFor = [&](const QByteArray& address) {
            return clients.emplace_back(server.address(), Hello{}, address).settled().complaint();
        };
        for (const char* address : {"192.0.2.1", "192.0.2.1", "192.0.2.2", "2001:db8::1",
                                    "2001:db8::2", "2001:db8:0:1::1", "", "", ""}) {
            QCOMPARE(complaintFor(address), "");
        }
        for (const char* address :
             {"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.9, 192.0.2.1", "2001:db8::3"}) {
            VERIFY_CONTAINS(complaintFor(address), "429 (Too many connections from your address)");
        }
        QCOMPARE(refusalsAt(server.address(), "address_connections"), 4);

        const double before = metricAt(server.address(), "kartbattle_connections");
        clients.pop_front();
        SOON(metricAt(server.address(), "kartbattle_connections") < before);
        QCOMPARE(complaintFor("192.0.2.1"), "");
    }

    void onlyANamedProxyIsBelievedAboutAnAddress()
    {
        const QList<Subnet> proxies{QHostAddress::parseSubnet("10.0.0.0/24")};
        const auto client = [&](const char* peer, const char* forwarded) {
            return clientBehind(QHostAddress(peer), forwarded, proxies).toString();
        };
        QCOMPARE(client("192.0.2.1", "127.0.0.1"), "192.0.2.1");
        QCOMPARE(client("10.0.0.1", "127.0.0.1, 192.0.2.1"), "192.0.2.1");
        QCOMPARE(client("10.0.0.1", "192.0.2.1,10.0.0.2"), "192.0.2.1");
        QCOMPARE(client("10.0.0.1", ""), "10.0.0.1");
        QCOMPARE(client("10.0.0.1", "fe80::1%\x1b[31m"), "fe80::1");
        QCOMPARE(client("10.0.0.1", "unknown"), "");
    }

    void anAddressOpensConnectionsAndRoomsOnlySoFastAndIsThenForgotten()
    {
        Gate gate({});
        const QHostAddress address("192.0.2.1");
        int connections = 0;
        int rooms = 0;
        for (int attempt = 0; attempt < 1000; ++attempt) {
            const Gate::Pass pass(gate, address, false, 1s);
            connections += int(!pass.refusal());
            rooms += int(pass.mayOpenRoom(1s));
        }
        QCOMPARE(connections, 256);
        QCOMPARE(rooms, 32);
        QVERIFY(!Gate::Pass(gate, address, false, 2s).refusal());
        gate.sweep(3s);
        QCOMPARE(gate.addressesKnown(), 1U);
        gate.sweep(200s);
        QCOMPARE(gate.addressesKnown(), 0U);
    }

    void aFullServerSaysSoAndStillShowsItsHealth()
    {
        const RunningServer server(
            {"--max-rooms", "2", "--max-connections", "4", "--threads", "3"});
        Visitor first(server.address("/new"));
        Visitor second(server.address("/new"));
        SOON(first.isSeated() && second.isSeated());
        VERIFY_CONTAINS(BareClient(server.address("/new")).settled().complaint(), "server is full");
        SOON(metricAt(server.address(), "kartbattle_connections") == 2);

        Visitor third(server.address(first.roomPath()));
        Visitor fourth(server.address(first.roomPath()));
        SOON(third.isSeated() && fourth.isSeated());
        Visitor fifth(server.address(first.roomPath()));
        SOON(fifth.client().standing().status == Status::Ended);
        QCOMPARE(fifth.client().standing().endReason, EndReason::Refused);
        VERIFY_CONTAINS(fifth.client().standing().explanation, ": The server is full.");
        QCOMPARE(pageAt("/healthz", server.address()), "ok\n");
    }

    void guessesRunOutForOneAddressButItsTokensStillWork()
    {
        const RunningServer server(kBehindProxy + QStringList{"--max-guesses", "4"});
        Visitor host(server.address("/new"), {6, 0}, "sesame");
        SOON(host.isSeated());
        const auto attempt = [&](const QString& path, const Hello& hello,
                                 const QByteArray& address = "192.0.2.1") {
            return BareClient(server.address(path), hello, address).settled().complaint();
        };
        BareClient guest(server.address(host.roomPath()), Hello{.password = "sesame"}, "192.0.2.1");
        const Token token = guest.settled().welcome.value().token;
        for (int round = 0; round < 2; ++round) {
            VERIFY_CONTAINS(attempt("/room/AAAAAA", {}), "no room with that code");
            VERIFY_CONTAINS(attempt(host.roomPath(), {.password = "x"}),
                            "not this room's password");
        }
        VERIFY_CONTAINS(attempt(host.roomPath(), {.password = "sesame"}), "Too many wrong");
        QCOMPARE(attempt("/room/AAAAAA", {}), attempt(host.roomPath(), {}));
        QCOMPARE(attempt("/room/AAAAAA", {.token = Token{1}}),
                 attempt(host.roomPath(), {.token = Token{1}}));
        QCOMPARE(attempt(host.roomPath(), {.token = token}), "");
        QCOMPARE(attempt(host.roomPath(), {.password = "sesame"}, "192.0.2.2"), "");
    }

    void aKickedAddressStaysOut()
    {
        const RunningServer server(kBehindProxy);
        Visitor host(server.address("/new"));
        SOON(host.isSeated());
        const QUrl room = server.address(host.roomPath());
        BareClient pest(room, Hello{}, "192.0.2.1");
        const Seat slot = pest.settled().welcome.value().seat;
        SOON(!host.client().roster().seats[slot].name.empty());
        host.client().ask(Request{Request::Kind::Kick,
                                  computePlayerKey(host.client().roster().seats[slot].name)});
        SOON(pest.farewell);
        VERIFY_CONTAINS(BareClient(room, Hello{}, "192.0.2.1").settled().complaint(),
                        "banned your network address");
        QCOMPARE(BareClient(room, Hello{}, "192.0.2.2").settled().complaint(), "");
    }

    void aSlowOrStrangeRequestIsAnswered()
    {
        const RunningServer server({"--handshake", "0.3"});
        for (const auto& [request, status] :
             {std::pair<QByteArray, QByteArray>("GET / HTTP/1.1\r\n", "408"),
              {"GET /" + QByteArray(9000, 'a'), "431"},
              {"POST /rooms HTTP/1.1\r\n\r\n", "400"},
              {"\x16\x03\x01", "400"},
              {"GET /nothing HTTP/1.1\r\n\r\n", "404"}}) {
            VERIFY_CONTAINS(QString(answerTo(request, server.address())), "HTTP/1.1 " + status);
        }
        QVERIFY(answerTo("HEAD /healthz HTTP/1.1\r\n\r\n", server.address()).endsWith("\r\n\r\n"));
        // Qt closes an upgrade that has no Sec-WebSocket-Key without a response.
        QCOMPARE(answerTo("GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n", server.address()), "");
        SOON(metricAt(server.address(), "kartbattle_connections") == 0);
    }

    void aRequestReadsTheSameHoweverItIsSplit()
    {
        const QByteArray whole = "GET /room/a%42c?x=1 HTTP/1.1\r\nUPGRADE:  WebSocket \r\n"
                                 "x-forwarded-for: a\r\nX-Forwarded-For: b\r\n\r\n";
        for (qsizetype size = 0; size < whole.size(); ++size) {
            QCOMPARE(parseRequest(whole.left(size)).state, HttpRequest::State::Incomplete);
        }
        const HttpRequest request = parseRequest(QByteArray(whole + "X-Forwarded-For: c\r\n\r\n"));
        QVERIFY(request.isUpgrade);
        QCOMPARE(request.path, "/room/aBc");
        QCOMPARE(request.forwardedFor, "a,b");
    }

    void aFloodCostsOnlyItsSender_data()
    {
        QTest::addColumn<QByteArray>("flood");
        QTest::addColumn<QByteArray>("reason");
        const auto many = [](const QByteArray& frame) { return frame.repeated(200'000); };
        QTest::newRow("messages") << many(FrameWriter::frame(0x82,
                                                             encoded(ClientMessage(Inspect{}))))
                                  << QByteArray("message_rate");
        QTest::newRow("pings") << many(FrameWriter::frame(0x89)) << QByteArray("message_rate");
        QTest::newRow("empty fragments")
            << FrameWriter::frame(0x02) + many(FrameWriter::frame(0)) << QByteArray("message_rate");
        QTest::newRow("a huge frame")
            << QByteArray::fromHex("82ff000000004000000000000000") << QByteArray("message_size");
        QTest::newRow("text") << FrameWriter::frame(0x81) << QByteArray("malformed");
    }

    void aFloodCostsOnlyItsSender()
    {
        QFETCH(QByteArray, flood);
        QFETCH(QByteArray, reason);
        const RunningServer server({"--threads", "1"});
        Visitor bystander(server.address());
        SOON(bystander.isSeated());
        FrameWriter flooder(server.address(), "/");
        flooder.send(Hello{});
        flooder.write(flood);
        SOON(refusalsAt(server.address(), reason) == 1);
        QCOMPARE(metricAt(server.address(), "kartbattle_connections"), 1);
        VERIFY_WITHIN(metricAt(server.address(), "kartbattle_received_bytes_total"), 0, 30'000);
        QCOMPARE(bystander.client().standing().status, Status::Playing);
        QCOMPARE(bystander.client().standing().reconnects, 0);
    }

    // Every change of mode sends the large arena anew, and starts the count of its acknowledgements
    // afresh. So only the limit on what waits can end this.
    void aClientThatNeverReadsIsCutOffBeforeMuchWaitsForIt()
    {
        const RunningServer server;
        Visitor host(server.address("/new"), {6, 0, flatArena() + std::string(250'000, '\n')});
        SOON(host.isSeated());
        FrameWriter deaf(server.address(), host.roomPath().toUtf8());
        deaf.send(Hello{});
        QTimer nag;
        nag.callOnTimeout([&] {
            deaf.send(Inspect{});
            host.client().ask(MapChangeRequest{Mode::FreeForAll});
        });
        nag.start(100);
        SOON(refusalsAt(server.address(), "slow_reader") == 1);
        QCOMPARE(host.client().standing().reconnects, 0);
    }

    void aRoomThatTakesMoreThanItsShareIsEndedAlone()
    {
        const RunningServer server({"--room-budget", "0.001", "--threads", "1"});
        Visitor bystander(server.address());
        std::string thicket = flatArena();
        for (int box = 0; box < 1500; ++box) {
            thicket += "[[box]]\nat = [0, -0.5, 0]\nsize = [100, 0.5, 100]\n";
        }
        Visitor host(server.address("/new"), {12, 12, thicket});
        SOON(host.client().standing().status == Status::Ended);
        VERIFY_CONTAINS(host.client().standing().explanation, "more of the server's time");
        QCOMPARE(bystander.client().standing().status, Status::Playing);
    }

    void theLogHasNoTokenPasswordOrPrivateCode()
    {
        RunningServer server({"--log", "server,fleet,refusals,rooms,connections"});
        BareClient host(server.address("/new"), Hello{.name = "a\nb", .password = "sesame"});
        const Welcome welcome = host.settled().welcome.value();
        BareClient(server.address(pathOf(host)), Hello{.password = "guess"}).settled();
        server.interrupt();
        QCOMPARE(server.finish(), 0);
        for (const char* line : {"server info: ", "rooms info: opened", "connections info: opened",
                                 "refusals info: wrong_password 127.0.0.1"}) {
            VERIFY_CONTAINS(server.errors, line);
        }
        for (const QString& secret :
             {asText(welcome.roomCode), QString("sesame"), QString::number(welcome.token[0]),
              QString::number(welcome.token[0], 16)}) {
            QVERIFY(!server.errors.contains(secret));
        }
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
