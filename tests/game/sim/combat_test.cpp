#include "shell/files.h"
#include "sim/projectiles.h"
#include "sim/rules.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

namespace {

void fireRocket(Sandbox& box, int seat)
{
    box.kart(seat).item = Item::Rockets;
    ++box.kart(seat).ammo;
    countPress(box.inputs[seat].itemPresses);
}

// Left where it is, about to burst.
void plantRocket(Sandbox& box, int owner, Vec3 place)
{
    box.world.projectiles.push_back(
        {Seat(owner), box.kart(owner).shots++, Weapon::Rocket, Fixed3::from(place), {}, 1});
}

} // namespace

class CombatTest : public QObject {
    Q_OBJECT

private slots:
    void heldFireKeepsItsIntervalAndATapFiresOnce()
    {
        Sandbox box;
        box.place(0, {});
        box.drive({.firePresses = 1}, 1);
        QCOMPARE(box.count(Event::Kind::Shot), 1);
        box.drive({.fire = true, .firePresses = 2},
                  10 * float(ticksIn(box.tuning["blaster.interval"])) * kTickSeconds);
        QCOMPARE(box.count(Event::Kind::Shot), 11);
    }

    void aBulletHurtsAndPushesOnlyOnTheServersWord()
    {
        Sandbox box(flatArena(), 2);
        box.place(0, {});
        box.place(1, {0, 0, -10}, 0, 5);
        box.drive({.firePresses = 1}, 0.2F);
        QCOMPARE(box.kart(1).health, 100);
        Sandbox unhit = box;
        box.commands = {{Command::Kind::BulletHit, Seat(0), Seat(1), 0}};
        box.run(0.3F);
        unhit.run(0.3F);
        QCOMPARE(box.kart(1).health, 90);
        QVERIFY(box.world.projectiles.empty());
        VERIFY_WITHIN(box.speed(1) - unhit.speed(1), 0.6F, 0.8F);
    }

    void splashFadesWithDistanceAndStopsAtWalls()
    {
        Sandbox box(flatArena() + boxAt({-2, 0, -80}, {0.2F, 4, 10}), 4);
        box.place(0, {0, 0, -60});
        box.place(1, {0, 0, -80});
        box.place(2, {4, 0, -80});
        box.place(3, {-4, 0, -80});
        fireRocket(box, 0);
        box.run(0.55F);
        QCOMPARE(box.kart(1).health, 45);
        VERIFY_WITHIN(box.kart(2).health, 60, 85);
        QCOMPARE(box.kart(3).health, 100);
        QVERIFY(box.body(2).velocity.x > 2);
        QCOMPARE(box.kart(0).item, Item::None);
    }

    void aPadGivesOnlyWhatIsOfUseAndComesBack()
    {
        Sandbox box(flatArena() + "[[pickup]]\nat = [0, 0, 0]\nitem = 'repair'\n");
        box.place(0, {});
        box.run(1);
        QCOMPARE(box.count(Event::Kind::Pickup), 0);
        box.kart().health = 10;
        box.run(9);
        QCOMPARE(box.kart().health, 60);
        box.run(1.1F);
        QCOMPARE(box.kart().health, 100);
    }

    void aBeatenKartRespawnsAwayFromThePackAndProtected()
    {
        Sandbox box(loadArena("stadium")->source, 3);
        box.place(0, {-1, 0, 37});
        box.place(1, {3, 0, 37}).health = 1;
        box.place(2, {-6, 0, 37});
        plantRocket(box, 0, {5, 1, 37});
        box.run(2.5F);
        QCOMPARE(box.kart(0).kills, 1);
        QCOMPARE(box.kart(1).deaths, 1);
        QCOMPARE(box.kart(1).health, 100);
        QVERIFY(distance(box.kart(1).position(), box.kart(0).position()) > 50);
        QVERIFY(box.kart(1).protectionTicks > 0);
        QCOMPARE(standings(box.world), (std::vector{Seat(0), Seat(2), Seat(1)}));
    }

    void allDestroyedOnOneTickDieOnceAndSpawnApartAndProtected()
    {
        Sandbox box(loadArena("stadium")->source, kUsualMostKarts);
        for (int seat = 0; seat < kUsualMostKarts; ++seat) {
            box.place(seat, box.arena->spawnPoints[seat].ground).health = 1;
        }
        const auto mineEverySpawnPoint = [&] {
            for (const Place& point : box.arena->spawnPoints) {
                for (const int owner : {0, 1}) {
                    box.world.projectiles.push_back({Seat(owner),
                                                     0,
                                                     Weapon::Mine,
                                                     Fixed3::from(point.ground + kUp * 0.3F),
                                                     {},
                                                     1,
                                                     kMineArmingTicks});
                }
            }
            box.tick();
        };
        mineEverySpawnPoint();
        QCOMPARE(box.count(Event::Kind::Elimination), kUsualMostKarts);
        for (int tick = 0; tick < 4 * kTickRate; ++tick) {
            mineEverySpawnPoint();
        }
        for (int seat = 0; seat < kUsualMostKarts; ++seat) {
            QCOMPARE(box.kart(seat).deaths, 1);
            QCOMPARE(box.kart(seat).health, 100);
            QCOMPARE(box.speed(seat), 0.0F);
            for (int other = 0; other < seat; ++other) {
                QVERIFY(distance(box.kart(seat).position(), box.kart(other).position()) >= 3);
            }
        }
        box.inputs[0].firePresses = 1;
        box.tick();
        box.commands = {
            {Command::Kind::BulletHit, Seat(0), Seat(1), box.world.projectiles.at(0).serial}};
        box.tick();
        QCOMPARE(box.kart(1).health, 100);
    }

    void withNoRoomBesideTheSpawnPointKartsWaitTheirTurn()
    {
        Sandbox box(boxAt({0, -1, 0}, {4, 1, 4}) + "[[spawn]]\nat = [0, 0, 0]\n", 2);
        box.commands = {{Command::Kind::Join, Seat(0)}, {Command::Kind::Join, Seat(1)}};
        box.run(4);
        QVERIFY(box.kart(0).onTrack() && !box.kart(1).onTrack());
        box.drive(kFullThrottle, 2);
        QVERIFY(box.kart(1).onTrack());
    }

    void theNextRoundStartsClean()
    {
        Sandbox box(flatArena() + "[[pickup]]\nat = [100, 0, 0]\nitem = 'rockets'\n", 2);
        box.tuning["rules.round_time"] = 10;
        box.tuning["rules.results_time"] = 1;
        box.tuning["pickups.return_time"] = 60;
        box.place(0, {100, 0, 0});
        box.place(1, {200, 0, 0}).health = 1;
        box.run(9.3F);
        plantRocket(box, 0, {200, 1, 0});
        fireRocket(box, 0);
        box.run(0.65F);
        QCOMPARE(box.world.projectiles.size(), 1U);
        QCOMPARE(box.kart(1).state, KartState::Waiting);

        box.drive({.fire = true, .itemPresses = 3}, 0.5F);
        QCOMPARE(box.world.round.phase, Phase::Results);
        QVERIFY(box.world.projectiles.empty());
        QCOMPARE(box.kart(0).kills, 1);

        box.drive({.itemPresses = 3}, 4);
        QCOMPARE(box.world.round.phase, Phase::Fighting);
        QCOMPARE(box.world.round.number, 1);
        QCOMPARE(box.world.pads[0].emptyTicks, 0);
        QVERIFY(box.world.projectiles.empty());
        for (const Kart& kart : box.world.karts) {
            QCOMPARE(kart.state, KartState::Driving);
            QCOMPARE(std::tuple(kart.health, kart.kills, kart.deaths, kart.ammo),
                     std::tuple(100, 0, 0, 0));
        }
    }
};

QTEST_APPLESS_MAIN(CombatTest)
#include "combat_test.moc"
