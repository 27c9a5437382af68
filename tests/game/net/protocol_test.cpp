#include "net/room/names.h"
#include "support/checks.h"
#include "support/party.h"

using namespace kb;

class ProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void aRefusalSaysWhyAndHarmsNobodyElse_data()
    {
        QTest::addColumn<QList<Bytes>>("messages");
        QTest::addColumn<QString>("why");
        const Bytes hello = encoded(ClientMessage(Hello{}));
        const Bytes inspect = encoded(ClientMessage(Inspect{}));
        QTest::newRow("newer") << QList<Bytes>{{0, 9, 0, 1, 2, 3}}
                               << "version 9 and the server version 5. Update the server";
        QTest::newRow("older") << QList<Bytes>{{0, 0, 0}}
                               << "version 0 and the server version 5. Update the client";
        QTest::newRow("no hello") << QList<Bytes>{inspect} << "malformed hello";
        QTest::newRow("empty") << QList<Bytes>{hello, {}} << "malformed message";
        QTest::newRow("rubbish") << QList<Bytes>{hello, Bytes(40, 0xff)} << "malformed message";
        QTest::newRow("two hellos") << QList<Bytes>{hello, hello} << "a second hello";
        QTest::newRow("flood") << (QList<Bytes>{hello} + QList<Bytes>(1100, inspect))
                               << "too many messages";
        QTest::newRow("silence") << QList<Bytes>{} << "no hello came";
    }

    void aRefusalSaysWhyAndHarmsNobodyElse()
    {
        QFETCH(QList<Bytes>, messages);
        QFETCH(QString, why);
        Party party;
        const Member& bystander = party.join();
        bystander.hands->script = slalom;
        party.warmUp();
        const RawPeer& peer = party.connect();
        for (const Bytes& message : messages) {
            peer.cable->send(message, Delivery::Reliable, {});
        }
        party.run(11s);
        VERIFY_CONTAINS(peer.last<Farewell>().value().text, why);
        QVERIFY(peer.closed);
        QCOMPARE(party.room().people(), 1);
        QCOMPARE(bystander.tally().predictionError.max(), 0.0F);
        QCOMPARE(bystander.tally().desyncs, 0);
    }

    void aFullRoomAndAWrongAddressAreExplainedWithoutRetries()
    {
        Party party(flatArena(), {1, 0});
        party.join();
        for (const auto& [path, why] : {std::pair(party.roomPath(), "is full"),
                                        {"/room/NOPE", "no room with that code"},
                                        {"/lobby", "/room/CODE"}}) {
            const Member& member = party.join("home", {}, path);
            party.run(5s);
            QCOMPARE(member.standing().endReason, EndReason::Refused);
            VERIFY_CONTAINS(member.standing().explanation, why);
        }
    }

    void aRoomCodeIsTakenAsPeopleTypeIt()
    {
        Party party;
        party.join();
        QCOMPARE(party.join("lan", {}, asText(party.roomPath()).toLower().toStdString() + "/")
                     .standing()
                     .status,
                 Status::Playing);
    }

    void aHostsBrokenArenaIsNamed()
    {
        Party party(flatArena(), {6, 0, "[[box]]\nat = 3"});
        VERIFY_CONTAINS(party.join().standing().explanation,
                        "The host's arena:1: 'size' is missing");
        QVERIFY(party.network.lobby().rooms().empty());
    }

    void extraInputsMakeNoKartFaster()
    {
        Party party;
        const Member& honest = party.join("lan");
        const RawPeer& eager = party.connect();
        eager.send(Hello{});
        honest.hands->input = kFullBrake;
        party.run(50ms);
        for (int round = 0; round < 150; ++round) {
            const Tick now = party.room().world().tick;
            for (int burst = 0; burst < 3; ++burst) {
                eager.send(Controls{ShortTick(now + 1 + 16 * burst),
                                    std::vector<TickInput>(16, {kFullBrake}), ShortTick(now)});
            }
            party.run(30ms);
        }
        const World& world = party.room().world();
        VERIFY_WITHIN(std::abs(world.karts[1].position().z), 30,
                      std::abs(world.karts[0].position().z));
    }

    void aClientThatStopsReadingIsSkippedThenDropped()
    {
        Party party;
        const Member& bystander = party.join();
        const RawPeer& deaf = party.connect();
        deaf.send(Hello{});
        const Tick joined = party.room().world().tick;
        for (int round = 0; round < 100; ++round) {
            party.run(100ms);
            deaf.send(Controls{ShortTick(party.room().world().tick + 2), {{}}, ShortTick(joined)});
        }
        QCOMPARE(std::ranges::count_if(
                     deaf.messages,
                     [](const auto& each) { return std::holds_alternative<Snapshot>(each); }),
                 40);
        QVERIFY(deaf.closed);
        QCOMPARE(bystander.tally().lateInputs, 0);
    }

    void publicRoomsGiveNoFeedAndTakeNoTuning()
    {
        Party party;
        const Member& member = party.join("home", {.inspect = {true, true}}, "/");
        Tuning faster;
        faster["engine.force"] = 8000;
        member.client().requestTuning(faster);
        party.run(3s);
        QVERIFY(party.room().tuning() == Tuning{});
        QCOMPARE(member.notes.inspectedTicks, 0);
        QCOMPARE(member.notes.log.sources(), std::vector{member.seat()});
    }

    void namesAreMadeFitToShow_data()
    {
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("shown");
        const QString family = "👨‍👩‍👧";
        QTest::newRow("markup") << "<b>%1</b> =x" << "<b>%1</b> =x";
        QTest::newRow("spaces") << " \t\u00a0\u3000" << "Player";
        QTest::newRow("line break") << "a\n\nb " << "a b";
        QTest::newRow("direction marks") << QString(QChar(0x202e)) + "abc" + QChar(0x200f) << "abc";
        QTest::newRow("taken") << "Taken" << "Taken 2";
        QTest::newRow("emoji") << QString("🏎").repeated(200) << QString("🏎").repeated(20);
        QTest::newRow("joined emoji") << "ab" + family.repeated(5) << "ab" + family.repeated(3);
    }

    void namesAreMadeFitToShow()
    {
        QFETCH(QString, wanted);
        QFETCH(QString, shown);
        QCOMPARE(asText(presentableName(wanted.toStdString().substr(0, 255),
                                        {{{Roster::Driver::Person, "Taken"}}})),
                 shown);
    }
};

QTEST_APPLESS_MAIN(ProtocolTest)
#include "protocol_test.moc"
