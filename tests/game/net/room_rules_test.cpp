// The rules that a room applies to its players: teams, the queue for karts, the warm-up and bans.

#include "support/checks.h"
#include "support/party.h"
#include "wire/player_key.h"

using namespace kb;

namespace {

using enum Request::Kind;
using TeamSizes = std::pair<int, int>;

std::string makeArenaText()
{
    return flatArena() + "[[spawn]]\nat = [0, 0, 60]\ncopies = 12\n";
}

// The larger first.
TeamSizes getTeamSizes(Party& party)
{
    const std::vector<Kart>& karts = party.room().world().karts;
    const auto first = int(std::ranges::count(karts, FirstTeam, &Kart::team));
    const auto second = int(std::ranges::count(karts, SecondTeam, &Kart::team));
    return {std::max(first, second), std::min(first, second)};
}

std::vector<const Member*> joinPlayers(Party& party, int playerCount)
{
    std::vector<const Member*> players(playerCount);
    std::ranges::generate(players, [&] { return &party.join(); });
    return players;
}

QString getNotices(const Member& member)
{
    QString notices;
    for (const Chat& chat : member.notes.chat) {
        notices += QString::fromStdString(chat.text) + "\n";
    }
    return notices;
}

int32_t getQueueRank(const Member& member)
{
    return member.client().roster().seats[member.seat()].queueRank;
}

constexpr Mode kTeams = Mode::TeamBattle;

} // namespace

class RoomRulesTest : public QObject {
    Q_OBJECT

private slots:
    void chosenThreeAgainstOneHoldsAndAnEmptyTeamIsRefused()
    {
        Party party(makeArenaText(), {.karts = 4, .fillTo = 0, .mode = kTeams, .warmUp = true});
        const auto players = joinPlayers(party, 4);
        players[1]->ask(SwitchTeam);
        party.run(1s);
        players[3]->ask(SwitchTeam);
        party.run(1s);
        VERIFY_CONTAINS(getNotices(*players[3]), "would have no kart");
        players[0]->ask(Start);
        party.run(5s);
        QCOMPARE(party.room().world().round.phase, Phase::Fighting);
        QCOMPARE(getTeamSizes(party), TeamSizes(3, 1));
        QCOMPARE(party.truth(*players[3]).team, SecondTeam);
    }

    void teamsThatLeaversUnbalancedAreEvenedWithANotice()
    {
        Party party(makeArenaText(), {.karts = 6, .fillTo = 0, .mode = kTeams, .warmUp = true});
        const auto players = joinPlayers(party, 6);
        players[1]->leave();
        players[3]->leave();
        party.run(1s);
        players[0]->ask(Start);
        party.run(1s);
        QCOMPARE(getTeamSizes(party), TeamSizes(2, 2));
        VERIFY_CONTAINS(getNotices(*players[0]), "P5 changes team");
    }

    void botsEvenTheTeamsAtEveryFill()
    {
        Party party(makeArenaText(), {.karts = 8, .fillTo = 8, .mode = kTeams, .warmUp = true});
        const auto players = joinPlayers(party, 8);
        for (const int index : {0, 1, 3, 5}) {
            players[index]->leave();
            party.run(1s);
        }
        for (const int fill : {6, 8, 5, 7}) {
            players[2]->ask(SetFill, fill);
            party.run(1s);
            QCOMPARE(getTeamSizes(party), TeamSizes((fill + 1) / 2, fill / 2));
        }
    }

    void rejoiningRestoresTheTeam()
    {
        Party party(makeArenaText(), {.karts = 6, .fillTo = 6, .mode = kTeams});
        const auto players = joinPlayers(party, 3);
        party.warmUp();
        const Team team = party.truth(*players[2]).team;
        players[1]->leave();
        players[2]->leave();
        party.run(1s);
        party.next.name = "P3";
        party.nextOrigin = players[2]->machine->cable.origin;
        QCOMPARE(party.truth(party.join()).team, team);
        QCOMPARE(getTeamSizes(party), TeamSizes(3, 3));
    }

    void queuedSpectatorsGetFreeKartsBeforeBotsAndLaterJoiners()
    {
        Party party(makeArenaText(), {.karts = 3, .fillTo = 3, .spectators = true});
        const auto players = joinPlayers(party, 5);
        party.run(1s);
        QCOMPARE(getQueueRank(*players[3]), 1);
        QCOMPARE(getQueueRank(*players[4]), 2);
        VERIFY_CONTAINS(getNotices(*players[4]), "number 2 in the queue");

        players[1]->leave();
        const Member& latecomer = party.join();
        party.run(3s);
        QVERIFY(party.truth(*players[3]).onTrack());
        VERIFY_CONTAINS(getNotices(*players[3]), "A kart is free");
        QCOMPARE(getQueueRank(*players[4]), 1);
        QCOMPARE(getQueueRank(latecomer), 2);

        players[4]->ask(Watch, 1);
        party.run(1s);
        players[2]->ask(Watch, 1);
        party.run(3s);
        QCOMPARE(party.truth(*players[4]).state, KartState::Empty);
        QVERIFY(party.truth(latecomer).onTrack());
    }

    void playerWhoGaveUpAKartGetsItBackWhenTheRoundRestarts()
    {
        Party party(makeArenaText(), {.karts = 3, .fillTo = 3, .spectators = true});
        const auto players = joinPlayers(party, 2);
        players[1]->ask(Watch, 1);
        party.run(1s);
        players[1]->ask(Watch, 0);
        party.run(3s);
        QCOMPARE(party.truth(*players[1]).state, KartState::Empty);
        players[0]->client().ask(MapChangeRequest{Mode::LastKart});
        party.run(2s);
        QVERIFY(party.truth(*players[1]).onTrack());
    }

    void warmUpTimerRunsWhileHalfOfThePlayersAreReady()
    {
        Party party(makeArenaText(), {.karts = 3, .fillTo = 0, .warmUp = true});
        const auto players = joinPlayers(party, 3);
        const Roster& roster = players[0]->client().roster();
        players[1]->ask(Ready);
        party.run(1s);
        QVERIFY(!roster.warmUpDeadline);
        players[2]->ask(Ready);
        party.run(1s);
        QVERIFY(roster.warmUpDeadline);
        players[2]->ask(Ready, 0);
        party.run(1s);
        QVERIFY(!roster.warmUpDeadline);

        players[2]->ask(Ready);
        party.run(1s);
        party.run(kTickTime * (roster.warmUpDeadline.value() - party.room().world().tick - 2));
        QCOMPARE(party.room().world().round.phase, Phase::WarmUp);
        party.run(500ms);
        QCOMPARE(party.room().world().round.phase, Phase::Countdown);
        QVERIFY(!roster.warmUpDeadline);
    }

    void mapChangeResetsReady()
    {
        Party party(makeArenaText(), {.karts = 2, .fillTo = 0, .warmUp = true});
        const auto players = joinPlayers(party, 2);
        players[1]->ask(Ready);
        party.run(1s);
        players[0]->client().ask(MapChangeRequest{.arenaIndex = 1});
        party.run(1s);
        players[0]->ask(Ready);
        party.run(1s);
        QVERIFY(!party.room().roster().seats[players[1]->seat()].ready);
        QCOMPARE(party.room().world().round.phase, Phase::WarmUp);
    }

    void slowArenaEditDoesNotOverrideALaterMapChange()
    {
        Party party;
        party.network.arenaLoadLatency = 1s;
        const Member& host = party.join();
        host.client().ask(EditedArena{flatArena(70)});
        party.run(300ms);
        host.client().ask(MapChangeRequest{.arenaIndex = 1});
        party.run(3s);
        QCOMPARE(host.replica().arena()->name, "Other");
    }

    void kickBansTheAddressUntilTheHostLiftsTheBan()
    {
        Party party;
        const auto players = joinPlayers(party, 3);
        players[0]->ask(Kick, computePlayerKey("P3"));
        party.run(1s);
        party.nextOrigin = players[2]->machine->cable.origin;
        VERIFY_CONTAINS(party.join().standing().explanation, "banned your network address");
        QCOMPARE(players[0]->client().roster().bans.size(), 1U);
        const Roster::Ban ban = players[0]->client().roster().bans.front();
        QCOMPARE(ban.name, "P3");

        for (const Member* requester : {players[1], players[0]}) {
            requester->ask(Unban, ban.id);
            party.run(1s);
            QCOMPARE(party.join().standing().status,
                     requester == players[0] ? Status::Playing : Status::Ended);
        }
    }

    void restartedProcessResumesItsPlayerSlotWithTheToken()
    {
        Party party(makeArenaText(), {.karts = 3, .fillTo = 0});
        const auto players = joinPlayers(party, 2);
        party.warmUp();
        players[0]->machine->frozenUntil = Time::max();
        players[0]->machine->cable.cut();
        party.run(5s);
        party.next.token = players[0]->standing().token;
        const Member& restarted = party.join();
        QCOMPARE(restarted.seat(), players[0]->seat());
        QCOMPARE(restarted.client().roster().host, restarted.seat());
        QCOMPARE(party.room().people(), 2);
    }
};

QTEST_APPLESS_MAIN(RoomRulesTest)
#include "room_rules_test.moc"
