#include "shell/files.h"
#include "support/checks.h"
#include "support/party.h"

using namespace kb;

namespace {

int count(const Room& room, Roster::Driver driver)
{
    return int(std::ranges::count(room.roster().seats, driver, &Roster::Entry::driver));
}

RawPeer& hello(Party& party, std::optional<Token> token = {})
{
    RawPeer& peer = party.connect();
    peer.send(Hello{.name = "Raw", .token = token});
    return peer;
}

} // namespace

class SeatsTest : public QObject {
    Q_OBJECT

private slots:
    void aPersonTakesABotsPlaceAndGivesItBack()
    {
        Party party(loadArena("stadium")->source, {6, 6});
        party.join();
        QCOMPARE(count(party.room(), Roster::Driver::Bot), 5);
        const Member& second = party.join();
        QCOMPARE(count(party.room(), Roster::Driver::Bot), 4);
        QCOMPARE(count(party.room(), Roster::Driver::Person), 2);
        second.machine->player.leave(second.machine->clock);
        party.run(100ms);
        QCOMPARE(count(party.room(), Roster::Driver::Bot), 5);
    }

    void aLateJoinerSeesEverythingFirstAndSpawnsFarAway()
    {
        Party party(loadArena("stadium")->source);
        const Member& first = party.join();
        party.warmUp();
        const Member& late = party.join();
        QCOMPARE(late.predicted().state, KartState::Waiting);
        QVERIFY(late.replica().confirmed().karts[first.seat()].motion == party.truth(first).motion);
        QCOMPARE(late.replica().arena()->source, first.replica().arena()->source);
        party.run(2s);
        QVERIFY(party.truth(late).onTrack());
        QVERIFY(distance(party.truth(late).position(), party.truth(first).position()) > 50);
    }

    void roomsAreIndependentAndEndWithTheirLastPerson()
    {
        Party party(flatArena(), {6, 6});
        const Member& first = party.join();
        const Member& elsewhere = party.join("home", {}, "/new");
        QCOMPARE(party.network.lobby().rooms().size(), 2U);
        first.machine->player.leave(first.machine->clock);
        party.run(1s);
        QCOMPARE(party.network.lobby().rooms().size(), 1U);
        QCOMPARE(elsewhere.standing().status, Status::Playing);
    }

    void quickPlayFillsOnePublicRoomThenOpensAnother()
    {
        Party party;
        const Member& host = party.join();
        std::vector<std::string> codes;
        codes.reserve(7);
        for (int player = 0; player < 7; ++player) {
            codes.push_back(party.join("lan", {}, "/").standing().roomCode);
        }
        QCOMPARE(std::ranges::count(codes, codes[0]), 6);
        QCOMPARE(std::ranges::count(codes, host.standing().roomCode), 0);
    }

    void droppedPlayerKeepsSeatAndScoreAndIsNotHealed()
    {
        Party party;
        const Member& dropped = party.join();
        const Member& other = party.join();
        party.warmUp();
        dropped.hands->input.fire = true;
        party.run(3s);
        dropped.hands->input.fire = false;
        party.run(5s);
        QCOMPARE(party.truth(dropped).kills, 1);
        const Seat seat = dropped.seat();

        dropped.machine->cable.cut();
        dropped.machine->cable.dead = true;
        party.run(1s);
        countPress(other.hands->input.firePresses); // its kart can still be hit
        party.run(9s);
        QCOMPARE(party.room().roster().seats[seat].driver, Roster::Driver::Dropped);
        const Kart waiting = party.truth(dropped);
        QCOMPARE(waiting.health, 90);

        dropped.machine->cable.dead = false;
        party.run(6s);
        QCOMPARE(dropped.standing().status, Status::Playing);
        QCOMPARE(dropped.standing().reconnects, 1);
        QCOMPARE(dropped.seat(), seat);
        QVERIFY(dropped.predicted() == waiting);
    }

    void aLoneDroppedKartCoastsToAStopAndItsRoomWaits()
    {
        Party party;
        const Member& member = party.join();
        member.hands->input = kFullThrottle;
        party.warmUp();
        member.machine->cable.cut();
        member.machine->cable.dead = true;
        party.run(1s);
        QVERIFY(Body(party.truth(member).motion).velocity != Vec3{});
        party.run(9s);
        QVERIFY(party.truth(member).motion.velocity == Fixed3{});
        member.machine->cable.dead = false;
        party.run(7s);
        QVERIFY(length(Body(party.truth(member).motion).velocity) > 10);
        QCOMPARE(member.tally().desyncs, 0);
    }

    void aSilentLinkIsNoticedAtBothEndsAndLeavesNoGhost()
    {
        Party party;
        party.join();
        const Member& silent = party.join();
        party.warmUp();
        silent.machine->cable.dead = true;
        party.run(5s);
        QCOMPARE(silent.standing().status, Status::Reconnecting);
        QCOMPARE(count(party.room(), Roster::Driver::Dropped), 1);
        party.run(22s);
        QCOMPARE(party.truth(silent).state, KartState::Empty);
        QCOMPARE(party.room().people(), 1);
        QCOMPARE(silent.standing().endReason, EndReason::MatchEnded);
        QCOMPARE(silent.tally().lostSeats, 1);
    }

    void aWrongTokenCostsTheOwnerNothing()
    {
        Party party;
        party.join();
        RawPeer& owner = hello(party);
        party.run(100ms);
        const Welcome welcome = owner.last<Welcome>().value();
        Token wrong = welcome.token;
        wrong[3] ^= 1U;
        const RawPeer& stranger = hello(party, wrong);
        party.run(100ms);
        QVERIFY(stranger.closed && !stranger.last<Welcome>() && !owner.closed);

        owner.cable->cut();
        hello(party, wrong);
        const RawPeer& returned = hello(party, welcome.token);
        party.run(100ms);
        QCOMPARE(returned.last<Welcome>().value().seat, welcome.seat);
        QCOMPARE(party.room().people(), 2);
    }

    void twoReturnsAtOnceOverAnOpenSocketLeaveOneOwner()
    {
        Party party;
        party.join();
        const RawPeer& old = hello(party);
        party.run(100ms);
        const Welcome welcome = old.last<Welcome>().value();
        const RawPeer& first = hello(party, welcome.token);
        const RawPeer& second = hello(party, welcome.token);
        party.run(1s);
        QVERIFY(old.closed && first.closed && !second.closed);
        VERIFY_CONTAINS(old.last<Farewell>().value().text, "another connection");
        QCOMPARE(second.last<Welcome>().value().seat, welcome.seat);
        QCOMPARE(count(party.room(), Roster::Driver::Person), 2);
    }

    void theLastTickOfGraceIsInTimeAndTheNextIsNot()
    {
        for (const int late : {0, 1}) {
            Party party;
            party.join();
            RawPeer& owner = hello(party);
            party.run(100ms);
            const Welcome welcome = owner.last<Welcome>().value();
            owner.cable->cut();
            party.run(1ms);
            const Tick deadline = party.room().world().tick + welcome.graceTicks + late;
            while (party.room().world().tick < deadline) {
                party.run(1ms);
            }
            const RawPeer& returned = hello(party, welcome.token);
            party.run(100ms);
            QCOMPARE(returned.last<Welcome>().has_value(), late == 0);
            QCOMPARE(party.room().people(), 2 - late);
            QCOMPARE(party.room().world().karts[welcome.seat].state,
                     late == 0 ? KartState::Driving : KartState::Empty);
        }
    }

    void aServerThatRestartedOrWentEndsTheMatch()
    {
        for (const bool restarts : {true, false}) {
            Party party;
            const Member& member = party.join();
            party.network.stopServer();
            party.run(1s);
            QCOMPARE(member.standing().status, Status::Reconnecting);
            if (restarts) {
                party.network.startServer();
            }
            party.run(restarts ? 1s : 4s);
            QCOMPARE(member.standing().endReason, EndReason::MatchEnded);
            VERIFY_CONTAINS(member.standing().explanation, "The match has ended");
            party.network.startServer();
            party.run(30s);
            QVERIFY(party.network.lobby().rooms().empty());
        }
    }
};

QTEST_APPLESS_MAIN(SeatsTest)
#include "seats_test.moc"
