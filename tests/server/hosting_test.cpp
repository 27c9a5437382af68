#include "server/settings.h"
#include "shell/certificates.h"
#include "shell/files.h"
#include "support/served.h"

#include <QNetworkInterface>

#include <csignal>

using namespace kb;

namespace {

QUrl byName(QUrl address, const QString& host = "localhost")
{
    address.setHost(host);
    return address;
}

QString endOf(const QUrl& address)
{
    Visitor visitor(address);
    if (!QTest::qWaitFor(
            [&] {
                return visitor.isSeated() || visitor.client().standing().status == Status::Ended;
            },
            kPatienceMs)) {
        failCurrentTest("Timeout: neither joined nor rejected at " + address.toString());
    }
    return asText(visitor.client().standing().explanation);
}

RoomSetup roundOf(float seconds)
{
    RoomSetup setup{6, 0};
    setup.tuning["rules.round_time"] = seconds;
    return setup;
}

} // namespace

class HostingTest : public QObject {
    Q_OBJECT

private slots:
    void theFileGivesSettingsAndAFlagWins()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.toml");
        writeFile(folder.filePath("mine.toml"),
                  QByteArray::fromStdString("name = 'Mine'\n" + flatArena()));
        writeFile(path,
                  "port = 99\nmax_rooms = 7\narena = 'mine.toml'\nname = 'b2'\ninspect = true\n"
                  "trusted_proxies = ['10.0.0.0/8', '::1']\nredis = 'cache'\n");
        const ServerSettings settings = readServerSettings({"x", "--config", path, "--port", "5"});
        QCOMPARE(settings.port, 5);
        QCOMPARE(settings.limits.rooms, 7);
        QCOMPARE(settings.lobby.arena->name, "Mine");
        QCOMPARE(settings.lobby.shard.serverName, "B2");
        QVERIFY(settings.lobby.inspectPublicRooms);
        QCOMPARE(settings.trustedProxies.size(), 2);
        QCOMPARE(settings.redis.toString(), "redis://cache:6379");
        QCOMPARE(
            readServerSettings({"x", "--config", sourcePath("server/deploy/server.toml")}).listen,
            QStringList{"::"});

        for (const auto& [text, complaint] :
             {std::pair("\nmax_room = 1",
                        "a.toml:2: unknown name 'max_room'; did you mean 'max_rooms'"),
              {"port = 70000", "port must be a number from 0 to 65535"},
              {"name = 'long'", "a.toml:1: name must be up to three"},
              {"redis = 'cache'", "redis needs a name"},
              {"trusted_proxies = ['proxy']", "not 'proxy'"},
              {"key = 'k.pem'", "key needs a certificate"},
              {"log = ['room']", "no category 'room'"},
              {"format = 2", "needs a newer KartBattle"}}) {
            writeFile(path, text);
            VERIFY_CONTAINS(complaintOf([&] { readServerSettings({"x", "--config", path}); }),
                            complaint);
        }
    }

    void bothFamiliesAndNamesJoin()
    {
        const bool hasIPv6 =
            QNetworkInterface::allAddresses().contains(QHostAddress(QHostAddress::LocalHostIPv6));
        const RunningServer server;
        QCOMPARE(endOf(byName(server.address(), "127.0.0.1")), "");
        QCOMPARE(endOf(byName(server.address(), "LOCALHOST")), "");
        QCOMPARE(endOf(byName(server.address(), "::1")).isEmpty(), hasIPv6);
    }

    void aCertificateIsCheckedAndCanBeRenewed()
    {
        const Certificates first;
        RunningServer server(
            {"--certificate", first.filePath("server.pem"), "--key", first.filePath("server.key")});
        QCOMPARE(server.address().scheme(), "wss");
        const QUrl address = byName(server.address("/new"));
        VERIFY_CONTAINS(endOf(address), "--ca FILE");

        trustAuthority(first.filePath("authority.pem"));
        VERIFY_CONTAINS(endOf(server.address()), "host name did not match");
        VERIFY_CONTAINS(endOf(QUrl("ws://" + address.authority())), "needs wss://");
        QCOMPARE(pageAt("/healthz", address), "ok\n");
        Visitor host(address, {6, 0, flatArena() + std::string(250'000, '\n')});
        SOON(host.isSeated());

        const Certificates second;
        for (const char* name : {"server.pem", "server.key"}) {
            writeFile(first.filePath(name), readFile(second.filePath(name), 1 << 16));
        }
        ::kill(int(server.processId()), SIGHUP);
        SOON(endOf(address).contains("certificate"));
        Program swarm("kartbattle-lab", {"swarm", address.toString(), "--seconds", "0.5", "--ca",
                                         second.filePath("authority.pem")});
        QCOMPARE(swarm.finish(), 0);
        QCOMPARE(host.client().standing().status, Status::Playing);
        QCOMPARE(host.client().standing().reconnects, 0);

        const RunningServer plain;
        VERIFY_CONTAINS(endOf(QUrl("wss://" + plain.address().authority())), "or only ws://");
    }

    void aBadCertificateOrKeyIsNamed()
    {
        const Certificates files;
        for (const auto& [certificate, key, complaint] :
             {std::tuple("server.key", "server.key", "holds no certificate"),
              {"server.pem", "server.pem", "holds no private key"},
              {"server.pem", "authority.key", "not the key of"}}) {
            Program server("kartbattle-server",
                           {"--port", "0", "--certificate", files.filePath(certificate), "--key",
                            files.filePath(key)});
            QCOMPARE(server.finish(), 2);
            VERIFY_CONTAINS(server.errors, complaint);
        }
    }

    void roomsSpreadOverWorkersAndPeopleStillMeet()
    {
        const RunningServer server({"--threads", "3"});
        Program swarm("kartbattle-lab", {"swarm", server.address().toString(), "--rooms", "12",
                                         "--seconds", "2", "--inspect"});
        std::list<Visitor> strangers;
        for (int count = 0; count < 4; ++count) {
            strangers.emplace_back(server.address());
        }
        SOON(std::ranges::all_of(strangers, &Visitor::isSeated));
        QCOMPARE(roomsAt(server.address()).size(), 1);
        QCOMPARE(roomsAt(server.address()).at(0)["players"].toInt(), 4);
        QCOMPARE(swarm.finish(), 0);
        for (const QByteArray worker : {"0", "1", "2"}) {
            QVERIFY(metricAt(server.address(),
                             "kartbattle_tick_seconds_count{worker=\"" + worker + "\"}") > 60);
        }
    }

    void metricsCountWhatHappensAndPassPromtool()
    {
        const RunningServer server;
        Visitor visitor(server.address());
        BareClient(server.address("/room/AAAAAA")).settled();
        SOON(visitor.isSeated());
        QCOMPARE(metricAt(server.address(), "kartbattle_rooms"), 1);
        QCOMPARE(metricAt(server.address(), "kartbattle_players"), 1);
        QCOMPARE(metricAt(server.address(), "kartbattle_karts"), 6);
        QCOMPARE(refusalsAt(server.address(), "wrong_code"), 1);
        QVERIFY(metricAt(server.address(), "kartbattle_sent_bytes_total") > 1000);

        const double lateBefore = metricAt(server.address(), "kartbattle_late_ticks_total");
        ::kill(int(server.processId()), SIGSTOP);
        QTest::qWait(200);
        ::kill(int(server.processId()), SIGCONT);
        SOON(metricAt(server.address(), "kartbattle_late_ticks_total") > lateBefore);

        const QByteArray page = pageAt("/metrics", server.address());
        Program promtool("promtool", {"check", "metrics"});
        promtool.write(page);
        promtool.closeWriteChannel();
        QVERIFY2(promtool.finish() == 0, qPrintable(promtool.errors));
    }

    void aDrainLetsTheRoundFinishAndOpensNoRoom()
    {
        RunningServer server;
        Visitor fighter(server.address("/new"), roundOf(10));
        Visitor idler(server.address("/new"), {.warmUp = true});
        Notes notes;
        fighter.client().observe(notes);
        SOON(fighter.isSeated() && idler.isSeated());
        server.terminate();
        SOON(idler.client().standing().status == Status::Ended && !notes.chat.empty());
        VERIFY_CONTAINS(notes.chat.back().text, "shutting down after this round");
        VERIFY_CONTAINS(endOf(server.address("/new")), "shutting down");
        VERIFY_CONTAINS(endOf(server.address()), "shutting down");
        QCOMPARE(BareClient(server.address(fighter.roomPath())).settled().complaint(), "");
        QCOMPARE(pageAt("/healthz", server.address()), "Draining.\n");

        QCOMPARE(server.finish(), 0);
        QCOMPARE(notes.count(Event::Kind::RoundOver), 1);
        VERIFY_CONTAINS(fighter.client().standing().explanation, "the server was shut down");
    }

    void theDeadlineOrASecondSignalEndsADrain()
    {
        for (const bool again : {false, true}) {
            RunningServer server({"--drain", again ? "3600" : "1"});
            Visitor fighter(server.address("/new"), roundOf(1800));
            SOON(fighter.isSeated());
            server.terminate();
            if (again) {
                SOON(metricAt(server.address(), "kartbattle_draining") == 1);
                server.terminate();
            }
            QCOMPARE(server.finish(), 0);
            SOON(fighter.client().standing().status == Status::Ended);
            VERIFY_CONTAINS(fighter.client().standing().explanation, "the server was shut down");
        }
    }
};

QTEST_GUILESS_MAIN(HostingTest)
#include "hosting_test.moc"
