// Real servers behind a real HAProxy, run from the file that ships, with a real Redis.

#include "shell/certificates.h"
#include "shell/files.h"
#include "support/served.h"
#include "support/wiretap.h"

#include <QRegularExpression>

using namespace kb;

namespace {

class Farm {
public:
    Farm()
    {
        writeFile(m_files.filePath("both.pem"),
                  readFile(m_files.filePath("server.pem"), 1 << 16) +
                      readFile(m_files.filePath("server.key"), 1 << 16));
        trustAuthority(m_files.filePath("authority.pem"));
        startRedis();
        for (const char* name : {"A", "B", "C"}) {
            addServer(name);
        }
        reloadProxy();
    }

    void startRedis()
    {
        redis.emplace("redis-server",
                      QStringList{"--port", QString::number(m_redisPort), "--bind", "127.0.0.1",
                                  "--save", "", "--dir", m_files.path(), "--requirepass", "p@ss"});
    }

    void addServer(const QString& name)
    {
        servers.try_emplace(
            name, QStringList{
                      "--name", name, "--trusted-proxies", "127.0.0.1", "--redis",
                      QString("redis://:p%40ss@127.0.0.1:").append(QString::number(m_redisPort))});
    }

    // As a host does it: the old process stops listening, and keeps the connections that it has.
    void reloadProxy()
    {
        QString text = asText(readFile(sourcePath("server/deploy/haproxy.cfg"), 1 << 16));
        text.replace(":::443 v4v6", "127.0.0.1:" + QString::number(m_port))
            .replace("/etc/haproxy/kartbattle.pem", m_files.filePath("both.pem"))
            .replace("maxconn 9000", "maxconn 200")
            .replace("log /dev/log", "log stderr")
            .remove(QRegularExpression("    server \\w+ .*\n"));
        for (const auto& [name, server] : servers) {
            text += "    server " + name + " " + server.address().authority() + "\n";
        }
        writeFile(m_files.filePath("haproxy.cfg"), text.toUtf8());
        QStringList arguments{"-f", m_files.filePath("haproxy.cfg")};
        Program* old = m_proxies.empty() ? nullptr : &m_proxies.back();
        if (old) {
            arguments << "-sf" << QString::number(old->processId());
        }
        m_proxies.emplace_back("/usr/sbin/haproxy", arguments);
        m_ready = QTest::qWaitFor(
            [&] {
                return (!old || (old->errors += old->readAllStandardError()).contains("stopped")) &&
                       pageAt("/healthz", address()) == "ok\n";
            },
            kPatienceMs);
    }

    bool isReady() const { return m_ready; }
    bool allSeeRedis(bool up) const
    {
        return std::ranges::all_of(servers, [&](const auto& entry) {
            return metricAt(entry.second.address(), "kartbattle_redis_up") == double(up);
        });
    }
    QUrl address(const QString& path = {}) const
    {
        return {"wss://localhost:" + QString::number(m_port) + path};
    }

private:
    Certificates m_files;
    int m_port = freePort();
    int m_redisPort = freePort();
    std::list<Program> m_proxies;
    bool m_ready = false;

public:
    std::optional<Program> redis;
    std::map<QString, RunningServer> servers;
};

QString serverOf(Visitor& visitor)
{
    return asText(visitor.client().standing().roomCode).chopped(5);
}

bool seat(Visitor& visitor)
{
    return QTest::qWaitFor([&] { return visitor.isSeated(); }, kPatienceMs);
}

// Snapshots go on coming, on the connection that it has always had.
bool playsOn(Visitor& visitor)
{
    const auto tick = [&] { return visitor.client().replica()->confirmed().tick; };
    const Tick before = tick();
    return QTest::qWaitFor([&] { return tick() - before > 20; }, kPatienceMs) &&
           visitor.client().standing().reconnects == 0;
}

} // namespace

class FleetTest : public QObject {
    Q_OBJECT

private slots:
    void friendsMeetAndReturnWhileServersComeAndGo()
    {
        Farm farm;
        QVERIFY(farm.isReady());
        std::list<Visitor> players;
        std::map<QString, Visitor*> hosts;
        for (int room = 0; room < 3; ++room) {
            Visitor& host = players.emplace_back(farm.address("/new"));
            QVERIFY(seat(host));
            hosts[serverOf(host)] = &host;
        }
        QCOMPARE(hosts.size(), 3U); // each went to the least loaded
        for (const auto& [name, host] : hosts) {
            QVERIFY(seat(players.emplace_back(farm.address(host->roomPath().toLower() + "/"))));
            QCOMPARE(players.back().roomPath(), host->roomPath());
        }

        const Wiretap tap(farm.address());
        Visitor returner(tap.address(hosts["B"]->roomPath()));
        QVERIFY(seat(returner));
        const Seat held = returner.client().replica()->seat();
        const auto returns = [&](int count) {
            tap.breakConnections(false);
            return QTest::qWaitFor([&] { return returner.client().standing().reconnects == count; },
                                   kPatienceMs) &&
                   returner.client().replica()->seat() == held;
        };
        QVERIFY(returns(1));

        farm.servers.at("A").kill();
        for (Visitor& player : players) {
            if (serverOf(player) == "A") {
                SOON(player.client().standing().status == Status::Ended);
                QCOMPARE(player.client().standing().endReason, EndReason::MatchEnded);
                VERIFY_CONTAINS(player.client().standing().explanation, "The match has ended");
            }
        }
        players.remove_if([](Visitor& player) { return serverOf(player) == "A"; });
        QVERIFY(std::ranges::all_of(players, playsOn));

        farm.servers.erase("A");
        farm.addServer("D2");
        farm.reloadProxy();
        QVERIFY(farm.isReady());
        QVERIFY(std::ranges::all_of(players, playsOn));
        QVERIFY(returns(2));
        Visitor* onNew = nullptr;
        for (int room = 0; room < 3; ++room) {
            QVERIFY(seat(players.emplace_back(farm.address("/new"))));
            onNew = serverOf(players.back()) == "D2" ? &players.back() : onNew;
        }
        QVERIFY(onNew);
        QVERIFY(seat(players.emplace_back(farm.address(onNew->roomPath()))));

        // A draining server gets no new room, but its own can still be reached.
        farm.servers.at("B").terminate();
        QTest::qWait(2000);
        QVERIFY(returns(3));
        for (int room = 0; room < 6; ++room) {
            QVERIFY(seat(players.emplace_back(farm.address("/new"))));
            QVERIFY(serverOf(players.back()) != "B");
        }
        for (const QByteArray path : {"/metrics", "/%6detrics"}) {
            VERIFY_CONTAINS(QString(pageAt(path, farm.servers.at("C").address())),
                            "kartbattle_rooms");
            const QString response =
                answerTo("GET " + path + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n",
                         farm.address());
            QVERIFY2(response.startsWith("HTTP/1.1 404"), qPrintable(path + ": " + response));
            QVERIFY(!response.contains("kartbattle_rooms"));
        }
    }

    void theListAndQuickPlaySpanTheFleetAndOutliveRedis()
    {
        Farm farm;
        SOON(farm.isReady() && farm.allSeeRedis(true));
        const auto allList = [&](qsizetype rooms) {
            return std::ranges::all_of(farm.servers, [&](const auto& entry) {
                return roomsAt(entry.second.address()).size() == rooms;
            });
        };
        std::list<Visitor> players;
        Visitor& first = players.emplace_back(farm.address());
        QVERIFY(seat(first));
        QVERIFY(seat(players.emplace_back(farm.address("/new"))));
        SOON(allList(1));
        for (int count = 0; count < 3; ++count) {
            QVERIFY(seat(players.emplace_back(farm.address())));
            QCOMPARE(players.back().roomPath(), first.roomPath());
        }
        SOON(roomsAt(farm.address()).at(0)["players"].toInt() == 4);

        farm.redis->kill();
        SOON(farm.allSeeRedis(false));
        QVERIFY(std::ranges::all_of(players, playsOn));
        QVERIFY(seat(players.emplace_back(farm.address(first.roomPath()))));
        Visitor alone(farm.address());
        QVERIFY(seat(alone));
        QVERIFY(serverOf(alone) != serverOf(first));

        farm.startRedis();
        SOON(allList(2));
        farm.servers.at(serverOf(first)).kill();
        farm.servers.erase(serverOf(first));
        Visitor late(farm.address()); // while the dead server's room may still be listed
        QVERIFY(seat(late));
        SOON(std::ranges::none_of(roomsAt(farm.address()), [&](const QJsonValue& room) {
            return "/room/" + room["code"].toString() == first.roomPath();
        }));
    }
};

QTEST_GUILESS_MAIN(FleetTest)
#include "fleet_test.moc"
