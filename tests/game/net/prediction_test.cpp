#include "support/checks.h"
#include "support/decode.h"
#include "support/party.h"

using namespace kb;

namespace {

// Feeds a client by hand, with no server.
struct ScriptedSocket : Socket {
    void open(const std::string& /*path*/, SocketListener& heard, Time /*now*/) override
    {
        listener = &heard;
    }
    void send(ByteView bytes, Delivery /*delivery*/, Time /*now*/) override
    {
        sent.push_back(decodeClientMessage(bytes).value());
    }
    void openLane(const LaneOffer& /*offer*/, Time /*now*/) override {}
    void close(Time /*now*/) override {}

    void tell(const ServerMessage& message, Time now) const
    {
        listener->hear(newsOf(encoded(message), Delivery::Reliable), now);
    }
    void tell(const World& world, const World* baseline, Time now) const
    {
        Snapshot snapshot;
        encodeState(world, {}, baseline, snapshot.state);
        tell(snapshot, now);
    }

    SocketListener* listener = nullptr;
    std::vector<ClientMessage> sent;
};

} // namespace

class PredictionTest : public QObject {
    Q_OBJECT

private slots:
    void atOneHundredAndTwentyMillisecondsAKeyAnswersOnTheNextTick()
    {
        Party party;
        const Member& member = party.join("home");
        party.warmUp();
        const Tick before = member.replica().predicted().tick;
        member.hands->input = {.throttle = Input::kFullThrottle, .fire = true};
        while (member.replica().predicted().tick == before) {
            party.run(1ms);
        }
        QCOMPARE(member.replica().predicted().tick - before, 1);
        QVERIFY(member.predicted().motion.velocity != Fixed3{});
        QCOMPARE(member.notes.count(Event::Kind::Shot), 1);
        QVERIFY(party.truth(member).motion.velocity == Fixed3{});
    }

    void aLoneKartOnHomeIsPredictedExactly()
    {
        Party party;
        const Member& member = party.join("home");
        member.hands->script = slalom;
        party.run(60s);
        QVERIFY(member.tally().distance > 800);
        QVERIFY(member.tally().predictionError.count() > 1100);
        QCOMPARE(member.tally().predictionError.max(), 0.0F);
        QCOMPARE(member.tally().correction.max(), 0.0F);
    }

    void headOnKartsPushWithoutBouncing()
    {
        Party party(flatArena(20));
        const Member& first = party.join("rtt=150,jitter=10");
        const Member& second = party.join("rtt=150,jitter=10");
        party.warmUp();
        first.hands->input = second.hands->input = kFullThrottle;
        while (party.truth(first).touchTicks == 0) {
            party.run(1ms);
        }

        // The blow throws them apart once, and the throttle brings them together again.
        const auto gapIn = [](const std::vector<DrawnKart>& karts) {
            return distance(karts[0].pose.position, karts[1].pose.position) - 2 * kHullRadius;
        };
        party.run(300ms);
        while (party.truth(first).touchTicks < kMemoryTicks) {
            party.run(1ms);
        }
        party.run(500ms);
        const Vec3 settled = first.frame().karts[0].pose.position;
        for (int frame = 0; frame < 500; ++frame) {
            party.run(10ms);
            VERIFY_WITHIN(gapIn(first.frame().karts), -0.05F, 0.05F);
            VERIFY_WITHIN(gapIn(second.frame().karts), -0.05F, 0.05F);
            VERIFY_WITHIN(distance(first.frame().karts[0].pose.position, settled), 0, 0.05F);
        }
    }

    void twoKartsATickApartAtOnePickupAnnounceItOnce()
    {
        Party party(flatArena(8) + "[[pickup]]\nat = [0, 0, 0]\nitem = 'rockets'\n");
        const Member& winner = party.join("rtt=300");
        const Member& loser = party.join("rtt=600");
        party.warmUp();
        const Tick go = party.room().world().tick + kTickRate;
        winner.hands->script = [go](const Sight& sight) {
            return sight.world.tick >= go ? kFullThrottle : Input{};
        };
        loser.hands->script = [go](const Sight& sight) {
            return sight.world.tick > go ? kFullThrottle : Input{};
        };
        bool loserGuessedWrong = false;
        for (int frame = 0; frame < 300; ++frame) {
            party.run(10ms);
            loserGuessedWrong = loserGuessedWrong || loser.predicted().ammo > 0;
            QCOMPARE(loser.replica().confirmed().karts[loser.seat()].ammo, 0);
        }
        QVERIFY(loserGuessedWrong);
        QCOMPARE(party.truth(winner).ammo, 3);
        for (const Member* member : {&winner, &loser}) {
            QCOMPARE(member->notes.count(Event::Kind::Pickup), 1);
            QCOMPARE(
                std::ranges::find(member->notes.events, Event::Kind::Pickup, &Event::kind)->seat,
                winner.seat());
        }
    }

    void replaysRepeatNoShotOrBlast()
    {
        Party party(flatArena() + "[[pickup]]\nat = [0, 0, 20]\nitem = 'rockets'\ncopies = 2\n");
        const Member& shooter = party.join();
        const Member& restless = party.join();
        restless.hands->script = slalom; // so that every snapshot brings a replay
        party.warmUp();
        countPress(shooter.hands->input.itemPresses);
        party.run(4s);
        QCOMPARE(shooter.notes.count(Event::Kind::Shot), 1);
        QCOMPARE(shooter.notes.count(Event::Kind::Blast), 1);
        QCOMPARE(restless.notes.count(Event::Kind::Blast), 1);
    }

    void anErrorUnderTheThresholdIsLeftAlone()
    {
        const auto correctionsWith = [](float threshold) {
            Party party;
            ClientSettings settings{.skew = true};
            settings.local["net.error_threshold"] = threshold;
            const Member& member = party.join("home", settings);
            member.hands->input = kFullThrottle;
            party.run(12s);
            return std::pair(member.notes.corrections().size(),
                             member.tally().predictionError.max());
        };
        const auto [exactCount, exactError] = correctionsWith(0);
        const auto [laxCount, laxError] = correctionsWith(0.3F);
        QVERIFY(exactCount > 150 && exactError < 0.01F);
        VERIFY_WITHIN(laxCount, 1, 10);
        VERIFY_WITHIN(laxError, 0.3F, 0.4F);
    }

    void aTuningChangeLandsOnOneTickForAllWithNoMisprediction()
    {
        Party party(flatArena(300) + "[[spawn]]\nat = [150, 0, 0]\ncopies = 2\n");
        const Member& host = party.join("home");
        const Member& guest = party.join("rtt=250,jitter=10");
        const Member& returning = party.join("home");
        host.hands->script = guest.hands->script = slalom;
        party.warmUp();
        Tuning tuning;
        const Member* late = nullptr;
        for (int step = 0; step < 500; ++step) {
            tuning["engine.force"] += 4;
            host.client().requestTuning(tuning);
            party.run(20ms);
            if (step == 200) {
                returning.machine->cable.cut();
                late = &party.join("home");
            }
        }
        party.run(1s);
        QVERIFY(party.room().tuning() == tuning);
        QCOMPARE(returning.standing().reconnects, 1);
        for (const Member* member : {&host, &guest, &returning, late}) {
            QVERIFY(member->replica().tunings().newest() == host.replica().tunings().newest());
            QVERIFY(member->tally().ticksChecked > 300);
            QCOMPARE(member->tally().desyncs, 0);
            QCOMPARE(member->tally().predictionError.max(), 0.0F);
        }
    }

    void aloneOnALocalLinkAChangeIsDrawnWithinATenthOfASecond()
    {
        Party party;
        const Member& host = party.join("lan");
        party.warmUp();
        Tuning tuning;
        for (int change = 0; change < 100; ++change) {
            party.run(fromMilliseconds(100 + change)); // to meet every phase of the ticks
            tuning["engine.force"] += 10;
            host.client().requestTuning(tuning);
            party.run(84ms); // the rest is for the frame
            QVERIFY(host.replica().tunings().at(host.frame().time.tick + 1) == tuning);
        }
        QCOMPARE(host.tally().desyncs, 0);
    }

    void aChangeSentIntoADeadLinkIsSentAgain()
    {
        Party party;
        const Member& host = party.join();
        Tuning tuning;
        tuning["engine.force"] = 5000;
        host.machine->cable.dead = true;
        host.client().requestTuning(tuning);
        party.run(1s);
        host.machine->cable.dead = false;
        host.machine->cable.cut();
        party.run(2s);
        QVERIFY(party.room().tuning() == tuning);
    }

    void staleSnapshotsAreIgnoredAndALostBaselineAsksForAFullOne()
    {
        Sandbox box;
        box.place(0, {}, 0, 10);
        std::vector<World> worlds;
        for (int snapshot = 0; snapshot < 5; ++snapshot) {
            worlds.push_back(box.world);
            box.run(0.05F);
        }
        ScriptedSocket socket;
        Hands hands;
        Client client(socket, {}, {});
        client.advance(hands, 0ms);
        socket.tell(Welcome{.roomCode = "A", .arena = box.arena->source}, 0ms);
        socket.tell(worlds[0], nullptr, 0ms);
        socket.tell(worlds[2], worlds.data(), 0ms);
        socket.tell(worlds[1], worlds.data(), 0ms);
        client.advance(hands, 150ms);
        QVERIFY(client.replica()->confirmed() == worlds[2]);

        socket.tell(worlds[4], &worlds[3], 200ms);
        client.advance(hands, 200ms);
        QVERIFY(std::get<Controls>(socket.sent.back()).needsFullState);
        socket.tell(worlds[4], nullptr, 250ms);
        client.advance(hands, 250ms);
        QVERIFY(client.replica()->confirmed() == worlds[4]);
        QVERIFY(!std::get<Controls>(socket.sent.back()).needsFullState);
    }

    void theServerAnswersThatWithAFullState()
    {
        Party party;
        party.join();
        const RawPeer& peer = party.connect();
        peer.send(Hello{});
        party.run(200ms);
        State state;
        const auto noBaselines = [](ShortTick) { return nullptr; };
        QCOMPARE(decodeState(peer.last<Snapshot>()->state, noBaselines, state),
                 Decoded::NoBaseline);
        const ShortTick now(party.room().world().tick);
        peer.send(Controls{now, {{}}, now, true});
        party.run(51ms);
        QCOMPARE(decodeState(peer.last<Snapshot>()->state, noBaselines, state), Decoded::Fine);
    }
};

QTEST_APPLESS_MAIN(PredictionTest)
#include "prediction_test.moc"
