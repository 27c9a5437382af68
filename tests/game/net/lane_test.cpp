#include "support/checks.h"
#include "support/party.h"
#include "trace/lab_match.h"

#include "shell/files.h"

using namespace kb;

namespace {

constexpr auto kLossy = "rtt=120,jitter=20,loss=5";

struct LaneParty : Party {
    LaneParty() : Party(flatArena(), {6, 4}) { network.offersLanes = true; }
};

// Of what comes down in the next second.
double udpShare(Party& party, const Member& member)
{
    const Tally before = member.tally();
    party.run(1s);
    const Tally after = member.tally();
    return double(after.datagrams - before.datagrams) / double(after.messages - before.messages);
}

} // namespace

class LaneTest : public QObject {
    Q_OBJECT

private slots:
    void lossCostsAFifthOfWhatItDoesOnAWebSocket()
    {
        const auto play = [](Transport transport) {
            LabMatch match({.arena = loadArena(kStandardArena),
                            .link = linkNamed(kLossy),
                            .transport = transport});
            match.play(40s);
            return match.tally();
        };
        const Tally stream = play(Transport::WebSocket);
        const Tally lane = play(Transport::Udp);
        QCOMPARE(stream.datagrams, 0);
        QCOMPARE(lane.desyncs, 0);
        QCOMPARE(lane.ticksChecked, lane.ticksSeen);
        VERIFY_WITHIN(lane.lateInputs, 0, stream.lateInputs / 5);
        VERIFY_WITHIN(lane.underruns, 0, stream.underruns / 5);
    }

    void aBlockEitherWayMovesPlayToTheWebSocketAndBack()
    {
        LaneParty party;
        const Member& member = party.join("home");
        member.hands->script = slalom;
        party.warmUp();
        SimulatedNetwork::Cable& cable = member.machine->cable;
        for (bool* block : {&cable.blocksDatagramsUp, &cable.blocksDatagramsDown}) {
            VERIFY_WITHIN(udpShare(party, member), 0.9, 1);
            *block = true;
            party.run(1s);
            QCOMPARE(udpShare(party, member), 0);
            const int64_t late = member.tally().lateInputs;
            party.run(20s);
            QCOMPARE(member.tally().lateInputs, late);
            *block = false;
            party.run(1500ms);
        }
        VERIFY_WITHIN(udpShare(party, member), 0.9, 1);
        VERIFY_WITHIN(member.tally().lateInputs, 1, kTickRate); // for the two blocks together
        QCOMPARE(member.tally().reconnects, 0);
        QCOMPARE(member.tally().desyncs, 0);
        QCOMPARE(member.notes.fullStates, 1);
    }

    void oneWhoInsistsOnUdpIsToldWhenThereIsNone()
    {
        Party party;
        const Member& member = party.join("home", {.transport = Transport::Udp});
        party.run(10s);
        QCOMPARE(member.standing().endReason, EndReason::Unreachable);
        VERIFY_CONTAINS(member.standing().explanation, "over UDP");
    }

    void everyEventComesOnceThroughLossAndRepeats()
    {
        LaneParty party;
        const Member& member = party.join("awful");
        party.warmUp();
        const Tick from = party.room().world().tick;
        Events told;
        party.network.afterServerTick = [&] {
            std::ranges::copy_if(party.room().lastEvents(), std::back_inserter(told),
                                 [](const Event& each) { return each.kind == Event::Kind::Hit; });
        };
        party.run(30s);
        party.network.afterServerTick = nullptr;
        const Tick to = party.room().world().tick;
        party.run(2s);
        Events heard;
        std::ranges::copy_if(
            member.notes.events, std::back_inserter(heard), [&](const Event& each) {
                return each.kind == Event::Kind::Hit && each.tick > from && each.tick <= to;
            });
        QVERIFY(told.size() > 20);
        QVERIFY(heard == told);
    }

    // These travel on the WebSocket, where a loss holds them up while datagrams pass.
    void changesOfTuningAndArenaAreNotOvertaken()
    {
        LaneParty party;
        const Member& host = party.join("lan");
        const Member& guest = party.join("rtt=300,jitter=60,loss=20");
        guest.hands->script = slalom;
        for (int change = 0; change < 200; ++change) {
            Tuning tuning;
            tuning["engine.force"] += float(change * 10);
            host.client().requestTuning(tuning);
            if (change % 50 == 25) {
                host.client().ask(MapChangeRequest{.arenaIndex = change / 50 % 2});
            }
            party.run(150ms);
        }
        QCOMPARE(guest.standing().status, Status::Playing);
        QVERIFY(guest.tally().datagrams > 200 && guest.tally().ticksChecked > 1000);
        QCOMPARE(guest.tally().desyncs, 0);
    }

    void aLateOrRepeatedDatagramChangesNoInput()
    {
        Party party;
        party.join();
        const RawPeer& peer = party.connect();
        peer.send(Hello{});
        party.run(3s);
        const Tick now = party.room().world().tick;
        const auto send = [&](uint16_t serial, const Input& input) {
            const Controls controls{.first = ShortTick(now + 2),
                                    .ticks = std::vector<TickInput>(8, {input}),
                                    .serial = serial};
            peer.cable->send(encoded(ClientMessage(controls)), Delivery::Datagram, {});
        };
        send(0, kFullThrottle);
        send(65535, kFullBrake);
        send(0, kFullBrake);
        party.run(100ms);
        QVERIFY(party.room().world().karts[1].input == kFullThrottle);

        peer.cable->send(encoded(ClientMessage(Say{"hello"})), Delivery::Datagram, {});
        party.run(100ms);
        VERIFY_CONTAINS(peer.last<Farewell>().value().text, "malformed");
    }
};

QTEST_APPLESS_MAIN(LaneTest)
#include "lane_test.moc"
