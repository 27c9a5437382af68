#include "sim/harm.h"
#include "sim/modes/modes.h"
#include "sim/rules.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

namespace {

// Four karts that can be hurt. In a team mode the even seats are the first team, based at +Z.
Sandbox fightOf(Mode mode)
{
    Sandbox box(flatArena() +
                    "[[spawn]]\nat = [0, 0, 90]\nrepeat = 3\nstep = [10, 0, 0]\ncopies = 2\n"
                    "[[base]]\nat = [0, 0, 60]\ncopies = 2\n",
                5);
    box.world.round.mode = mode;
    box.tuning["rules.protection_time"] = 0;
    for (Seat seat{}; seat < 4; ++seat) {
        box.commands.push_back({Command::Kind::Join, seat});
    }
    box.tick();
    return box;
}

void wreck(Sandbox& box, int victim, int attacker, float wait = 3)
{
    BroadPhase karts(box.world);
    hurt({box.world, *box.arena, box.tuning, box.events, karts}, Seat(victim), {Seat(attacker)},
         1000, {});
    box.run(wait);
}

void moveTo(Sandbox& box, int seat, Vec3 ground)
{
    box.kart(seat).motion = {Fixed3::from(ground + kUp * kRideHeight)};
    box.tick();
}

bool wonOnScore(const Sandbox& box)
{
    const auto over = std::ranges::find(box.events, Event::Kind::RoundOver, &Event::kind);
    return over != box.events.end() && over->amount == 1;
}

} // namespace

class ModesTest : public QObject {
    Q_OBJECT

private slots:
    void aFreeForAllEndsAtItsTarget()
    {
        Sandbox box = fightOf(Mode::FreeForAll);
        box.tuning["rules.knockouts"] = 2;
        wreck(box, 1, 2);
        QVERIFY(!wonOnScore(box));
        wreck(box, 3, 2);
        QVERIFY(wonOnScore(box));
        QCOMPARE(leaderOf(box.world).seat, Seat(2));
    }

    void teamsAreEvenSpawnAtHomeAndScoreTogether()
    {
        Sandbox box = fightOf(Mode::TeamBattle);
        box.tuning["rules.team_knockouts"] = 2;
        for (int seat = 0; seat < 4; ++seat) {
            QCOMPARE(box.kart(seat).team, Team(seat % 2));
            QCOMPARE(box.kart(seat).position().z > 0, seat % 2 == 0);
        }
        wreck(box, 0, 1);
        wreck(box, 2, 3);
        QVERIFY(wonOnScore(box));
        QCOMPARE(leaderOf(box.world).team, SecondTeam);
    }

    void alliesComeToNoHarm()
    {
        Sandbox box = fightOf(Mode::TeamBattle);
        for (int seat = 0; seat < 3; ++seat) {
            moveTo(box, seat, {200 + 3.0F * float(seat), 0, 0});
        }
        box.kart(0).waveTicks = 2;
        box.tick();
        QCOMPARE(std::pair(box.kart(1).health, box.kart(2).health), std::pair(70, 100));
    }

    void theLastKartWinsAndTheRestRankByHowLongTheyLasted()
    {
        Sandbox box = fightOf(Mode::LastKart);
        for (const int victim : {2, 0, 3}) {
            QVERIFY(!wonOnScore(box));
            for (int life = 0; life < 3; ++life) {
                QCOMPARE(box.kart(victim).state, KartState::Driving);
                wreck(box, victim, 1);
            }
            QCOMPARE(box.kart(victim).state, KartState::Out);
        }
        QVERIFY(wonOnScore(box));
        QCOMPARE(standings(box.world), (std::vector{Seat(1), Seat(3), Seat(0), Seat(2)}));
        box.run(13);
        QCOMPARE(std::pair(box.kart(2).state, box.kart(2).score), std::pair(KartState::Driving, 3));
    }

    void aLatecomerGetsTheFewestLivesAndALaterOneNone()
    {
        Sandbox box = fightOf(Mode::LastKart);
        wreck(box, 0, 1);
        box.commands = {{Command::Kind::Join, Seat(4)}};
        box.tick();
        QCOMPARE(box.kart(4).score, 2);
        box.run(15);
        box.commands = {{Command::Kind::Join, Seat(4)}};
        box.run(5);
        QCOMPARE(std::pair(box.kart(4).state, standings(box.world).back()),
                 std::pair(KartState::Out, Seat(4)));
    }

    void aFlagScoresOnlyWhileTheOwnIsHome()
    {
        Sandbox box = fightOf(Mode::CaptureTheFlag);
        box.tuning["rules.captures"] = 1;
        const auto [first, second] = box.arena->bases;
        moveTo(box, 0, second);
        moveTo(box, 1, first);
        moveTo(box, 1, {200, 0, 0});
        moveTo(box, 0, first);
        QCOMPARE(std::pair(box.count(Event::Kind::FlagTaken), box.count(Event::Kind::FlagCaptured)),
                 std::pair(2, 0));

        wreck(box, 1, 2, 1);
        VERIFY_WITHIN(distance(flagPlace(box.world, *box.arena, FirstTeam), {200, 0, 0}), 0, 0.01F);
        moveTo(box, 2, {200, 0, 0});
        QCOMPARE(box.count(Event::Kind::FlagReturned), 1);
        QVERIFY(wonOnScore(box));
        QCOMPARE(std::pair(leaderOf(box.world).team, box.kart(0).score), std::pair(FirstTeam, 1));
    }

    void aFlagGoesHomeWhenLeftLyingOrWhenItsCarrierLeavesOrFalls()
    {
        for (int way = 0; way < 3; ++way) {
            Sandbox box = fightOf(Mode::CaptureTheFlag);
            moveTo(box, 0, box.arena->bases[SecondTeam]);
            moveTo(box, 0, {200, 0, 0});
            QCOMPARE(box.world.round.sides[SecondTeam].flagCarrier, Seat(0));
            if (way == 0) {
                wreck(box, 0, 1, 10.1F);
            } else if (way == 1) {
                box.commands = {{Command::Kind::Leave, Seat(0)}};
                box.tick();
            } else {
                moveTo(box, 0, {200, -20, 0});
            }
            QVERIFY(box.world.round.sides[SecondTeam].flagIsHome());
        }
    }

    void aWarmUpCostsNoLifeAndTheGridHoldsEveryone()
    {
        Sandbox box = fightOf(Mode::LastKart);
        box.world.round.phase = Phase::WarmUp;
        wreck(box, 0, 1);
        QCOMPARE(box.kart(0).score, 3);

        box.commands = {{Command::Kind::Start, FirstSeat}};
        box.drive({.throttle = Input::kFullThrottle, .fire = true}, 2.9F);
        QCOMPARE(std::tuple(box.speed(), box.count(Event::Kind::Shot), box.kart(1).kills),
                 std::tuple(0.0F, 0, 0));
        box.run(1);
        QVERIFY(box.speed() > 5 && box.count(Event::Kind::Shot) > 0);
    }

    void teamsMadeUnevenByLeaversAreEvenedBeforeTheNextRound()
    {
        Sandbox box = fightOf(Mode::TeamBattle);
        box.commands = {{Command::Kind::Leave, Seat(1)},
                        {Command::Kind::Leave, Seat(3)},
                        {Command::Kind::Start, FirstSeat}};
        box.tick();
        QVERIFY(box.world.areFoes(Seat(0), Seat(2)));
    }
};

QTEST_APPLESS_MAIN(ModesTest)
#include "modes_test.moc"
