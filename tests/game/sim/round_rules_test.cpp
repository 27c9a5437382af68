// The result of a round stays correct while players join and leave.

#include "sim/harm.h"
#include "sim/modes/modes.h"
#include "sim/rules.h"
#include "support/checks.h"
#include "support/sandbox.h"
#include "wire/sketch.h"
#include "wire/state.h"

using namespace kb;

namespace {

constexpr std::array kAllModes{Mode::FreeForAll, Mode::TeamBattle, Mode::LastKart,
                               Mode::CaptureTheFlag};

Command makeJoin(int slot, Team team = NoTeam)
{
    return {Command::Kind::Join, Seat(slot), NoSeat, team + 1};
}

Command makeLeave(int slot)
{
    return {Command::Kind::Leave, Seat(slot)};
}

void applyCommands(Sandbox& box, std::vector<Command> commands)
{
    box.commands = std::move(commands);
    box.tick();
}

// A round without a countdown, with two spare slots. Even slots are in the first team.
Sandbox startRound(Mode mode, int kartCount)
{
    Sandbox box(flatArena() + "[[spawn]]\nat = [0, 0, 90]\nrepeat = 8\nstep = [10, 0, 0]\n"
                              "copies = 2\n[[base]]\nat = [0, 0, 60]\ncopies = 2\n",
                kartCount + 2);
    box.world.round.mode = mode;
    box.tuning["rules.protection_time"] = 0;
    for (int slot = 0; slot < kartCount; ++slot) {
        box.commands.push_back(makeJoin(slot));
    }
    box.tick();
    return box;
}

void applyDamage(Sandbox& box, int victim, int attacker, float damage)
{
    BroadPhase karts(box.world);
    hurt({box.world, *box.arena, box.tuning, box.events, karts}, Seat(victim), {Seat(attacker)},
         damage, {});
}

void eliminateAndRespawn(Sandbox& box, int victim, int attacker)
{
    applyDamage(box, victim, attacker, 1000);
    box.run(2.5F);
}

std::pair<Seat, Team> getWinner(const World& world)
{
    return {leaderOf(world).seat, leaderOf(world).team};
}

int32_t measureTicksUntilDriving(Sandbox& box, int slot)
{
    int32_t ticks = 0;
    for (; box.kart(slot).state != KartState::Driving && ticks < 10 * kTickRate; ++ticks) {
        box.tick();
    }
    return ticks;
}

} // namespace

class RoundRulesTest : public QObject {
    Q_OBJECT

private slots:
    void joinsAndLeavesNeverChangeTheResult()
    {
        Random random{1};
        for (const Mode mode : kAllModes) {
            Sandbox box = startRound(mode, 4);
            box.tuning["rules.round_time"] = 10;
            eliminateAndRespawn(box, 1, 2);
            box.run(8);
            QCOMPARE(box.world.round.phase, Phase::Results);
            const auto winner = getWinner(box.world);
            const std::vector order = standings(box.world);
            for (int change = 0; change < 200; ++change) {
                const int slot = random.below(6);
                applyCommands(box, {random.chance(0.5F) ? makeJoin(slot, Team(random.below(2)))
                                                        : makeLeave(slot)});
                QCOMPARE(getWinner(box.world), winner);
                QCOMPARE(standings(box.world), order);
            }
            QCOMPARE(std::pair(box.kart(2).result.kills, box.kart(1).result.deaths),
                     std::pair(1, 1));
        }
    }

    void theResultReachesALargeRoomClientAndEndsAtTheCountdown()
    {
        Sandbox box = startRound(Mode::FreeForAll, 16);
        box.tuning["rules.knockouts"] = 1;
        eliminateAndRespawn(box, 1, 7);
        applyCommands(box, {makeLeave(7)});

        World view = box.world;
        for (Kart& kart : view.karts) {
            kart = sketchOf(kart);
        }
        Bytes bytes;
        State received;
        encodeState(view, {}, nullptr, bytes);
        QCOMPARE(decodeState(bytes, {}, received), Decoded::Fine);
        QCOMPARE(leaderOf(received.world).seat, Seat(7));
        QCOMPARE(received.world.karts[7].result,
                 (ScoreboardRow{.rank = 1, .kills = 1, .isVacated = 1}));

        applyCommands(box, {{Command::Kind::Start, FirstSeat}});
        QCOMPARE(leaderOf(box.world).seat, NoSeat);
        QCOMPARE(box.kart(7).result, ScoreboardRow{});
    }

    void lastKartsEliminatedOnOneTickDraw()
    {
        Sandbox box = startRound(Mode::LastKart, 3);
        for (int life = 0; life < 3; ++life) {
            eliminateAndRespawn(box, 2, 0); // unequal kills must not break the tie
        }
        box.kart(0).score = box.kart(1).score = 1;
        box.kart(0).motion.position.y = box.kart(1).motion.position.y = toFixed(-100);
        box.tick();
        QCOMPARE(box.world.round.phase, Phase::Results);
        QCOMPARE(leaderOf(box.world).seat, NoSeat);
        QCOMPARE(
            std::tuple(box.kart(0).result.rank, box.kart(1).result.rank, box.kart(2).result.rank),
            std::tuple(1, 1, 3));
    }

    void theTargetIsFixedAtTheCountdownButFollowsTheTuning()
    {
        Sandbox box = startRound(Mode::TeamBattle, 13);
        applyCommands(box, {{Command::Kind::Start, FirstSeat}});
        box.run(3.1F);
        applyCommands(box, {makeLeave(12)});
        box.world.round.sides[FirstTeam].score = 21;
        box.run(1);
        QCOMPARE(std::pair(box.world.round.phase, targetOf(box.world, box.tuning)),
                 std::pair(Phase::Fighting, 40));
        box.tuning["rules.team_knockouts"] = 15;
        QCOMPARE(targetOf(box.world, box.tuning), 30);

        applyCommands(box, {{Command::Kind::Start, FirstSeat}});
        box.run(3.1F);
        applyCommands(box, {makeJoin(12)});
        QCOMPARE(targetOf(box.world, box.tuning), 15);
    }

    void withoutACountdownTheTargetIsFixedOnceTheKartsHaveJoined()
    {
        for (const bool isFirstPointEarly : {true, false}) {
            Sandbox box = startRound(Mode::TeamBattle, 11);
            box.run(1);
            applyCommands(box, {makeJoin(11), makeJoin(12)});
            box.run(isFirstPointEarly ? 0 : 5);
            box.world.round.sides[FirstTeam].score = isFirstPointEarly ? 21 : 0;
            applyCommands(box, {makeLeave(12)});
            QCOMPARE(std::pair(box.world.round.phase, targetOf(box.world, box.tuning)),
                     std::pair(Phase::Fighting, 40));
        }
    }

    void rejoiningRestoresNoLife()
    {
        for (const int kartCount : {2, 3}) {
            Sandbox box = startRound(Mode::LastKart, kartCount);
            for (const int expectedLives : {2, 1}) {
                eliminateAndRespawn(box, 0, 1);
                // With two karts only a replacement on the same tick prevents a forfeit.
                applyCommands(box, {makeLeave(0), makeJoin(kartCount)});
                applyCommands(box, {makeLeave(kartCount), makeJoin(0)});
                box.run(2.5F);
                QCOMPARE(box.kart(0).score, expectedLives);
            }
        }
    }

    void aLateJoinerCannotRejoinForMoreLives()
    {
        Sandbox box = startRound(Mode::LastKart, 3);
        eliminateAndRespawn(box, 0, 1);
        applyCommands(box, {makeJoin(3)});
        box.run(2);
        eliminateAndRespawn(box, 3, 1);
        QCOMPARE(box.kart(3).score, 1);
        applyCommands(box, {makeLeave(3)});
        applyCommands(box, {makeJoin(4)});
        QCOMPARE(box.kart(4).score, 1);
    }

    void aSpectatorDoesNotOutlastAnEliminatedKart()
    {
        Sandbox box = startRound(Mode::LastKart, 4);
        box.tuning["rules.lives"] = 1;
        applyCommands(box, {{Command::Kind::Start, FirstSeat}});
        box.run(3.1F);
        applyCommands(box, {makeLeave(0)});
        eliminateAndRespawn(box, 1, 2);
        applyCommands(box, {makeJoin(0)});
        QCOMPARE(std::pair(box.kart(0).state, standings(box.world).back()),
                 std::pair(KartState::Out, Seat(0)));
    }

    void leavingWhileDamagedCountsAsAnElimination()
    {
        for (const bool isHitRecent : {true, false}) {
            Sandbox box = startRound(Mode::TeamBattle, 4);
            applyDamage(box, 0, 1, 90);
            box.run(isHitRecent ? 1 : 10);
            applyCommands(box, {makeLeave(0)});
            QCOMPARE(std::pair(box.world.round.sides[SecondTeam].score, box.kart(1).kills),
                     std::pair(1, int(isHitRecent)));
        }
        Sandbox box = startRound(Mode::LastKart, 3);
        applyDamage(box, 0, 1, 90);
        applyCommands(box, {makeLeave(0)});
        applyCommands(box, {makeJoin(0)});
        QCOMPARE(box.kart(0).score, 2);
    }

    void leavingDuringAFallOrUnderAMissileCountsAsAnElimination()
    {
        Sandbox box = startRound(Mode::TeamBattle, 6);
        box.kart(0).motion.position = Fixed3::from({452, 0, 0}); // beyond the edge of the floor
        box.world.projectiles.push_back(
            {.owner = Seat(3), .weapon = Weapon::Missile, .reach = 9999, .target = Seat(2)});
        applyCommands(box, {makeLeave(0), makeLeave(2)});
        QCOMPARE(std::pair(box.world.round.sides[SecondTeam].score, box.kart(3).kills),
                 std::pair(2, 1));
    }

    void anUnharmedLeaverAnEliminatedLeaverAndAReplacementAddNoScore()
    {
        Sandbox box = startRound(Mode::TeamBattle, 8);
        applyDamage(box, 2, 1, 90);
        applyDamage(box, 4, 1, 1000);
        applyCommands(box, {makeLeave(0), makeJoin(2, SecondTeam), makeLeave(4)});
        QCOMPARE(std::pair(box.world.round.sides[SecondTeam].score, box.kart(1).kills),
                 std::pair(1, 1));
    }

    void rejoiningIsNoFasterThanARespawn()
    {
        Sandbox eliminated = startRound(Mode::FreeForAll, 3);
        applyDamage(eliminated, 0, 1, 1000);
        const int32_t respawnTicks = measureTicksUntilDriving(eliminated, 0);
        for (const std::vector<Command>& commands :
             {std::vector{makeLeave(0), makeJoin(3)}, std::vector{makeJoin(0)}}) {
            Sandbox box = startRound(Mode::FreeForAll, 3);
            applyDamage(box, 0, 1, 90);
            applyCommands(box, commands);
            VERIFY_WITHIN(1 + measureTicksUntilDriving(box, commands.back().seat), respawnTicks,
                          respawnTicks + 2);
        }
    }

    void rejoiningWinsNoTieBreak()
    {
        Sandbox box = startRound(Mode::FreeForAll, 3);
        for (const int victim : {0, 0, 1}) {
            eliminateAndRespawn(box, victim, 2);
        }
        for (int rejoin = 0; rejoin < 2; ++rejoin) {
            applyCommands(box, {makeLeave(0)});
            applyCommands(box, {makeJoin(0)});
            QCOMPARE(standings(box.world), (std::vector{Seat(2), Seat(1), Seat(0)}));
        }
    }

    void aFlagIsNotPassedOnByLeavingOrReplacement()
    {
        for (const std::vector<Command>& commands :
             {std::vector{makeLeave(0)}, std::vector{makeJoin(0, FirstTeam)},
              std::vector{makeLeave(0), makeJoin(0, SecondTeam)}}) {
            Sandbox box = startRound(Mode::CaptureTheFlag, 4);
            box.kart(0).motion = {Fixed3::from(box.arena->bases[SecondTeam] + kUp * kRideHeight)};
            box.tick();
            QCOMPARE(box.world.round.sides[SecondTeam].flagCarrier, Seat(0));
            box.kart(0).motion = {Fixed3::from(box.arena->bases[FirstTeam] + kUp * kRideHeight)};
            applyCommands(box, commands);
            QCOMPARE(box.world.round.sides, (std::array<Side, 2>{}));
        }
    }

    void theRemainingSideWinsByForfeit()
    {
        for (const Mode mode : kAllModes) {
            const bool hasTeams = rulesOf(mode).hasTeams;
            Sandbox box = startRound(mode, hasTeams ? 4 : 2);
            eliminateAndRespawn(box, 0, 1); // the side that leaves is leading
            applyCommands(box, {makeLeave(3)});
            QCOMPARE(box.world.round.phase, Phase::Fighting);
            applyCommands(box, {makeLeave(1)});
            QCOMPARE(box.world.round.endReason, RoundEndReason::Forfeit);
            QCOMPARE(getWinner(box.world),
                     hasTeams ? std::pair(NoSeat, FirstTeam) : std::pair(Seat(0), NoTeam));
        }
    }

    void thereIsNoForfeitWithoutAnOpponentOrWithAReplacement()
    {
        for (const Mode mode : kAllModes) {
            Sandbox alone = startRound(mode, 1);
            alone.run(20);
            QCOMPARE(alone.count(Event::Kind::RoundOver), 0);

            Sandbox box = startRound(mode, 2);
            box.run(20);
            applyCommands(box, {makeLeave(1), makeJoin(2)});
            applyCommands(box, {makeJoin(2)});
            box.run(5);
            QCOMPARE(box.count(Event::Kind::RoundOver), 0);

            // A forfeit does not repeat in the next round.
            applyCommands(box, {makeLeave(2)});
            box.run(20);
            QCOMPARE(std::pair(box.count(Event::Kind::RoundOver), box.world.round.phase),
                     std::pair(1, Phase::Fighting));
        }
    }

    void theCountdownKeepsUnevenTeams()
    {
        Sandbox box = startRound(Mode::TeamBattle, 4);
        applyCommands(box, {makeJoin(1, FirstTeam), {Command::Kind::Start, FirstSeat}});
        QCOMPARE(std::ranges::count(box.world.karts, FirstTeam, &Kart::team), 3);
        QCOMPARE(box.kart(3).team, SecondTeam);
    }
};

QTEST_APPLESS_MAIN(RoundRulesTest)
#include "round_rules_test.moc"
