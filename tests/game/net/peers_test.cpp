#include "support/checks.h"
#include "support/party.h"
#include "trace/lab_match.h"
#include "trace/recording/recorder.h"

#include "net/client/peer_replica.h"
#include "shell/files.h"

using namespace kb;

namespace {

struct Hashes : ClientObserver {
    void onState(const State& state) override { byTick[state.world.tick] = hashWorld(state.world); }
    void onApplied(const AppliedTick& applied) override
    {
        if (std::ranges::count(applied.commands, Command::Kind::Leave, &Command::kind) > 0) {
            leaves.push_back(applied.tick);
        }
    }

    std::map<Tick, uint64_t> byTick;
    std::vector<Tick> leaves;
};

// Past the hand-over and the countdown, all driving.
struct Peers : Party {
    explicit Peers(const std::vector<std::string>& links, Netcode netcode = Netcode::Rollback)
        : Party(flatArena(), {.karts = int(links.size()), .fillTo = 0, .netcode = netcode}),
          hashes(links.size())
    {
        network.offersLanes = true;
        for (const std::string& link : links) {
            members.push_back(&join(link));
            members.back()->hands->script = slalom;
        }
        warmUp();
        for (size_t index = 0; index < members.size(); ++index) {
            members[index]->client().observe(hashes[index]);
        }
    }

    Tick tickOf(size_t index) const { return members[index]->replica().confirmed().tick; }
    bool agree(size_t one, size_t other) const
    {
        const Tick tick = std::min(tickOf(one), tickOf(other));
        return hashes[one].byTick.at(tick) == hashes[other].byTick.at(tick);
    }

    std::vector<Member*> members;
    std::vector<Hashes> hashes;
};

} // namespace

class PeersTest : public QObject {
    Q_OBJECT

private slots:
    void fourPeersEndOnOneHashAndTheirRecordingVerifies_data()
    {
        QTest::addColumn<Netcode>("netcode");
        QTest::addColumn<Transport>("transport");
        QTest::newRow("rollback") << Netcode::Rollback << Transport::Auto;
        QTest::newRow("lockstep") << Netcode::Lockstep << Transport::Auto;
        QTest::newRow("rollback, ws") << Netcode::Rollback << Transport::WebSocket;
    }

    void fourPeersEndOnOneHashAndTheirRecordingVerifies()
    {
        QFETCH(Netcode, netcode);
        QFETCH(Transport, transport);
        Recorder recorder;
        Tuning brief;
        brief["rules.round_time"] = 20;
        LabMatch match({.arena = loadArena(kStandardArena),
                        .tuning = brief,
                        .karts = 4,
                        .link = linkNamed("wifi"),
                        .watcher = &recorder,
                        .firstTick = {0xffff'fc00},
                        .transport = transport,
                        .netcode = netcode});
        match.play(45s);
        const Tally tally = match.tally();
        QVERIFY(!match.foundFault());
        QVERIFY(tally.hits > 10);
        VERIFY_WITHIN(tally.ticksChecked, tally.ticksSeen * 95 / 100, tally.ticksSeen);
        VERIFY_WITHIN(tally.ticksSeen, 4 * 43 * kTickRate, 4 * 46 * kTickRate);
        QCOMPARE(tally.correction.max() > 0, netcode == Netcode::Rollback);
        QCOMPARE(tally.inputDelay.percentile(50) > 120, netcode == Netcode::Lockstep);

        Recording recording(recorder.file(), "peers");
        const Recording::Verdict verdict = recording.verify();
        QVERIFY(!verdict.desync && verdict.checkedTicks > 40 * kTickRate);
        QCOMPARE(recording.readErrors().sources().size(), 5U);
    }

    void aSkewStopsEveryoneAndNamesTheFirstTickAndField()
    {
        Peers peers({"home", "wifi", "far"});
        peers.members[1]->client().settings().skew = true;
        peers.run(5s);
        const auto own = std::ranges::find_if(peers.hashes[0].byTick, [&](const auto& each) {
            const auto theirs = peers.hashes[1].byTick.find(each.first);
            return theirs != peers.hashes[1].byTick.end() && theirs->second != each.second;
        });
        QVERIFY(own != peers.hashes[0].byTick.end());
        for (const Member* member : peers.members) {
            QCOMPARE(member->standing().endReason, EndReason::MatchEnded);
            QCOMPARE(member->tally().lostSeats, 0);
            QCOMPARE(member->tally().firstDesync.value().tick, own->first);
            VERIFY_CONTAINS(member->standing().explanation,
                            QString("tick %1, first in kart[").arg(own->first.count));
        }
    }

    void aDroppedPeerIsWaitedForAndThenRemovedOnOneTick()
    {
        Peers peers({"home", "wifi", "home"});
        SimulatedNetwork::Cable& cable = peers.members[2]->machine->cable;
        cable.dead = true;
        peers.run(1s);
        const Tick stalled = peers.tickOf(0);
        peers.run(9s);
        QCOMPARE(peers.tickOf(0), stalled);
        VERIFY_CONTAINS(peers.members[0]->notes.chat.back().text, "for P3 to come back");
        cable.dead = false;
        peers.run(10s);
        QCOMPARE(peers.members[2]->standing().reconnects, 1);
        QVERIFY(peers.tickOf(2) > stalled + 3 * kTickRate && peers.agree(0, 2));

        cable.dead = true;
        peers.run(30s);
        QCOMPARE(peers.hashes[0].leaves.size(), 1U);
        QVERIFY(peers.hashes[0].leaves == peers.hashes[1].leaves);
        QVERIFY(peers.tickOf(0) > peers.hashes[0].leaves[0] + kTickRate && peers.agree(0, 1));
        QCOMPARE(peers.members[1]->replica().confirmed().karts[2].state, KartState::Empty);
    }

    void aPeerThatRunsAheadSlowsDown()
    {
        Peers peers({"home", "home"});
        peers.members[0]->machine->clockRate = 1.03;
        peers.run(60s);
        const auto present = [&](int index) {
            return peers.members[index]->replica().predicted().tick;
        };
        VERIFY_WITHIN(present(0) - present(1), -1, 4);
        VERIFY_WITHIN(peers.members[0]->tally().stoodStill.count(), 0, 0.01);
    }

    void moreInputDelayMeansShorterRollbacks()
    {
        Peers peers({"home", "home"});
        const auto depth = [&] {
            return peers.members[0]->replica().predicted().tick - peers.tickOf(0);
        };
        VERIFY_WITHIN(depth(), 4, 10);
        for (const Member* member : peers.members) {
            member->client().settings().local["net.input_delay"] = 200;
        }
        peers.run(10s);
        QCOMPARE(depth(), 0);
        QVERIFY(peers.agree(0, 1));
    }

    void theHostTunesAndReopensTheRoom()
    {
        Peers peers({"lan", "awful"}, Netcode::Lockstep);
        Tuning tuning;
        for (int change = 0; change < 50; ++change) {
            tuning["engine.force"] += 10;
            peers.members[0]->client().requestTuning(tuning);
            peers.run(100ms);
        }
        peers.run(4s);
        QVERIFY(peers.members[1]->replica().tunings().at(peers.tickOf(1)) == tuning);
        QVERIFY(peers.agree(0, 1));
        VERIFY_CONTAINS(peers.join().standing().explanation, "among themselves");

        peers.members[0]->client().ask(MapChangeRequest{Mode::TeamBattle});
        peers.run(10s);
        for (const Member* member : peers.members) {
            QCOMPARE(member->replica().confirmed().round.mode, Mode::TeamBattle);
            QCOMPARE(member->replica().confirmed().round.phase, Phase::Fighting);
            QVERIFY(dynamic_cast<const PeerReplica*>(&member->replica()));
        }
        QVERIFY(peers.agree(0, 1));
    }
};

QTEST_APPLESS_MAIN(PeersTest)
#include "peers_test.moc"
