// A client that knows only docs/protocol.md must see the very world that ours does.

#include "support/served.h"

using namespace kb;

namespace {

struct Album : ClientObserver {
    void onState(const State& state) override { worlds[state.world.tick] = state.world; }
    std::map<Tick, World> worlds;
};

QJsonArray arrayOf(Fixed3 vector)
{
    return {vector.x, vector.y, vector.z};
}

} // namespace

class NodeClientTest : public QObject {
    Q_OBJECT

private slots:
    void itJoinsDrivesAndReadsSnapshots_data()
    {
        QTest::addColumn<int>("karts");
        QTest::newRow("whole") << 6;
        QTest::newRow("a crowd") << 20;
    }

    void itJoinsDrivesAndReadsSnapshots()
    {
        QFETCH(int, karts);
        const RunningServer server({"--room-budget", "1000"});
        Visitor host(server.address("/new"), {karts, karts}, {}, Transport::WebSocket);
        Album album;
        host.client().observe(album);
        SOON(host.isSeated());
        Program node("node", {sourcePath("tests/server/node_client.js"),
                              server.address(host.roomPath()).toString(), "100"});
        QVERIFY2(node.finish() == 0, qPrintable(node.errors));
        const QJsonObject seen = node.json();
        QCOMPARE(seen["whole"].toInt(), 1);
        QVERIFY(seen["names"].toArray().contains("Visitor"));
        QVERIFY(seen["distance_m"].toDouble() > 3);
        QCOMPARE(seen["sketches"].toInt() > 0, karts == 20);

        const Tick tick{uint32_t(seen["tick"].toInteger())};
        SOON(album.worlds.contains(tick));
        for (Seat seat{}; seat < karts; ++seat) {
            const Kart& ours = album.worlds[tick].karts[seat];
            const QJsonValue theirs = seen["karts"][seat];
            QCOMPARE(theirs["kills"].toInt(), ours.kills);
            if (!ours.isSketch && !theirs["sketch"].toBool()) {
                QCOMPARE(theirs["position"].toArray(), arrayOf(ours.motion.position));
                QCOMPARE(theirs["heading"].toInt(), ours.motion.heading);
            } else if (ours.onTrack()) {
                VERIFY_WITHIN(theirs["position"][0].toInt() - ours.motion.position.x, -2048, 2048);
            }
        }
    }
};

QTEST_GUILESS_MAIN(NodeClientTest)
#include "node_client_test.moc"
