#include "sim/boost.h"
#include "sim/driving.h"
#include "support/checks.h"
#include "support/sandbox.h"

#include <set>

using namespace kb;

namespace {

void use(Sandbox& box, int seat, Item item)
{
    box.kart(seat).item = item;
    box.kart(seat).ammo = 1;
    countPress(box.inputs[seat].itemPresses);
    box.tick();
}

// The target drives away at full speed, some way ahead and a little to the side.
Sandbox missileChase()
{
    Sandbox box(flatArena(), 2);
    box.place(0, {100, 0, 0});
    box.place(1, {106, 0, -30}, 0, 20);
    box.inputs[1] = kFullThrottle;
    use(box, 0, Item::Missile);
    return box;
}

void runUntilMissileWithin(Sandbox& box, float metres)
{
    while (distance(box.world.projectiles.at(0).position.vector(), box.kart(1).position()) >
           metres) {
        box.tick();
    }
}

std::string patchOf(const char* surface)
{
    return boxAt({100, 0, 0}, {80, 0.01F, 200}) + "surface = '" + surface + "'\n";
}

float speedAfterDrifting(float seconds)
{
    Sandbox box;
    box.place(0, {}, 0, 21);
    box.drive({.steer = Input::kFullSteer, .throttle = Input::kFullThrottle, .handbrake = true},
              0.4F);
    box.drive(kFullRight, seconds);
    box.drive(kFullThrottle, 1.3F);
    return box.speed();
}

} // namespace

class ItemsTest : public QObject {
    Q_OBJECT

private slots:
    void aMissileFollowsAKartThatOnlyFlees()
    {
        Sandbox box = missileChase();
        QCOMPARE(box.world.projectiles.at(0).target, Seat(1));
        box.run(3.5F);
        QCOMPARE(box.kart(1).health, 40);
        QCOMPARE(box.escapes, 0);
    }

    void aMissileIsDodgedByAHardTurnBegunInTime()
    {
        for (const float warning : {18.0F, 8.0F}) {
            Sandbox box = missileChase();
            runUntilMissileWithin(box, warning);
            box.inputs[1] = kFullRight;
            box.run(4);
            QCOMPARE(box.kart(1).health, warning > 10 ? 100 : 40);
        }
    }

    void aMissileIsStoppedByAShieldOrAShockwave()
    {
        for (const Item item : {Item::Shield, Item::Shockwave}) {
            Sandbox box = missileChase();
            runUntilMissileWithin(box, 12);
            use(box, 1, item);
            box.run(3);
            QCOMPARE(box.kart(1).health, 100);
            QCOMPARE(box.count(Event::Kind::Hit), int(item == Item::Shield));
        }
    }

    void aMineWaitsBehindItsKartForAFoeAndFizzlesInTheEnd()
    {
        Sandbox box(flatArena(), 2);
        box.place(0, {100, 0, 0});
        use(box, 0, Item::Mines);
        box.run(10);
        QCOMPARE(box.world.projectiles.size(), 1U);
        box.place(1, {80, 0, 2}, -kPi / 2, 20);
        box.run(2);
        QCOMPARE(std::pair(box.kart(0).health, box.kart(1).health), std::pair(100, 50));

        box.place(1, {});
        use(box, 0, Item::Mines);
        box.run(41);
        QVERIFY(box.world.projectiles.empty());
        QCOMPARE(box.count(Event::Kind::Blast), 1);
    }

    void aShockwaveThrowsThoseNearAfterItsWarning()
    {
        Sandbox box(flatArena(), 3);
        box.place(0, {100, 0, 0});
        box.place(1, {105, 0, 0});
        box.place(2, {120, 0, 0});
        use(box, 0, Item::Shockwave);
        box.run(0.2F);
        QCOMPARE(box.kart(1).health, 100);
        box.run(0.15F);
        QCOMPARE(std::tuple(box.kart(0).health, box.kart(1).health, box.kart(2).health),
                 std::tuple(100, 70, 100));
        QVERIFY(box.body(1).velocity.x > 8);
    }

    void theBoostItemAndABoostPadPassTheTopSpeed()
    {
        Sandbox box(flatArena() + patchOf("boost"), 2);
        box.place(0, {}, 0, 22);
        box.place(1, {100, 0, 90}, 0, 22);
        std::ranges::fill(box.inputs, kFullThrottle);
        use(box, 0, Item::Boost);
        box.run(1.5F);
        VERIFY_WITHIN(box.speed(0), 30, 36);
        VERIFY_WITHIN(box.speed(1), 30, 36);
    }

    void onlyAHeldDriftEarnsABoost()
    {
        VERIFY_WITHIN(speedAfterDrifting(0), 15, 22.5F);
        VERIFY_WITHIN(speedAfterDrifting(2), 26, 36);
    }

    void iceTakesTheGrip()
    {
        Sandbox box(flatArena() + patchOf("ice"), 2);
        box.place(0, {}, 0, 20);
        box.place(1, {100, 0, 0}, 0, 20);
        std::ranges::fill(box.inputs, kFullRight);
        box.run(0.7F);
        VERIFY_WITHIN(box.body(1).velocity.x / box.body(0).velocity.x, 0.1F, 0.7F);
    }

    void rammingHurtsOnlyAtSpeedAndOnlyTheRammed()
    {
        for (const float speed : {10.0F, 22.0F}) {
            Sandbox box(flatArena(), 2);
            box.place(0, {100, 0, 3}, 0, speed);
            box.place(1, {100, 0, 0});
            box.run(0.5F);
            QCOMPARE(box.count(Event::Kind::Bump), 1);
            QCOMPARE(box.kart(0).health, 100);
            VERIFY_WITHIN(100 - box.kart(1).health, speed > 14 ? 19 : 0, speed > 14 ? 22 : 0);
        }
    }

    void aFallIsCreditedToWhoeverCausedItAndOnlyForAWhile()
    {
        for (const float wait : {0.0F, 6.0F}) {
            Sandbox box("fall_height = -4\n" + flatArena(), 2);
            box.place(0, {0, 0, -437}, 0, 6);
            box.place(1, {0, 0, -440});
            box.run(0.5F + wait);
            box.inputs[1] = kFullThrottle;
            box.run(2.5F);
            QCOMPARE(std::pair(box.count(Event::Kind::Fall), box.kart(1).deaths), std::pair(1, 1));
            QCOMPARE(box.kart(0).kills, wait == 0 ? 1 : 0);
            QCOMPARE(box.escapes, 0);
        }
    }

    void aMysteryPadGivesEveryItemUnlessItemsAreOff()
    {
        Sandbox box(flatArena() + "[[pickup]]\nat = [100, 0, 0]\nitem = 'mystery'\n");
        box.tuning["pickups.return_time"] = 1;
        std::set<Item> given;
        for (int visit = 0; visit < 60; ++visit) {
            box.place(0, {100, 0, 0});
            box.run(1.1F);
            given.insert(box.kart().item);
        }
        QCOMPARE(given, (std::set{Item::Rockets, Item::Missile, Item::Mines, Item::Shockwave,
                                  Item::Shield, Item::Boost}));
        box.commands = {{Command::Kind::SetItems, FirstSeat}};
        box.run(3);
        QCOMPARE(box.kart().item, Item::None);
    }

    void theForcesShownAreThoseThatTurnTheKart()
    {
        Sandbox box;
        box.place(0, {}, 0, 20);
        box.drive(kFullRight, 2);
        const Forces forces = forcesOn(box.kart(), *box.arena, box.tuning);
        const Body before = box.body();
        box.tick();
        const Vec3 felt =
            (box.body().velocity - before.velocity) * (box.tuning["body.mass"] * kTickRate);
        VERIFY_WITHIN(
            distance(forces.front.sideways + forces.rear.sideways + forces.drive + forces.drag,
                     felt),
            0, 15);
        const float weight = box.tuning["body.mass"] * box.tuning["air.gravity"] +
                             box.tuning["air.downforce"] * dot(before.velocity, before.velocity);
        VERIFY_WITHIN(4 * forces.wheelLoads[0] / weight, 0.98F, 1.02F);
        VERIFY_WITHIN(forces.front.gripUsed, 0.8F, 1.001F);
    }
};

QTEST_APPLESS_MAIN(ItemsTest)
#include "items_test.moc"
