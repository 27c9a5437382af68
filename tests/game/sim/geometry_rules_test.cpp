// Pickups, flags, spawns and resets in arenas with awkward geometry.

#include "../bots/bot_match.h"
#include "shell/files.h"
#include "sim/contacts.h"
#include "sim/harm.h"
#include "sim/modes/modes.h"
#include "support/checks.h"

using namespace kb;

namespace {

constexpr Vec3 kPitFloor{3, -2, 3};

std::shared_ptr<const Arena> loadFixtureArena(const QString& name)
{
    return loadArena(sourcePath("tests/fixtures/arenas/" + name + ".toml"));
}

Sandbox makeSandbox(const QString& arenaName, int slotCount = 1)
{
    return Sandbox(loadFixtureArena(arenaName)->source, slotCount);
}

void joinAllSlots(Sandbox& box)
{
    for (Seat slot{}; slot < box.world.endSeat(); ++slot) {
        box.commands.push_back({Command::Kind::Join, slot});
    }
}

void addArmedMine(Sandbox& box, int owner, Vec3 ground)
{
    box.world.projectiles.push_back({.owner = Seat(owner),
                                     .weapon = Weapon::Mine,
                                     .position = Fixed3::from(ground + kUp * 0.3F),
                                     .reach = 40 * kTickRate * Projectile::kReachPerTick,
                                     .age = 2 * kTickRate});
}

void pressReset(Sandbox& box)
{
    countPress(box.inputs[0].resetPresses);
}

float measureSecondsUntilReset(Sandbox& box)
{
    int ticks = 0;
    for (; box.count(Event::Kind::Rescue) == 0 && ticks < 30 * kTickRate; ++ticks) {
        box.tick();
    }
    return float(ticks) / kTickRate;
}

} // namespace

class GeometryRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aPickupIsNotCollectedThroughAWall()
    {
        Sandbox box = makeSandbox("walled-pad");
        box.place(0, {0, 0, 8});
        box.drive(kFullThrottle, 3);
        QCOMPARE(box.kart().item, Item::None);
        box.place(0, {0, 0, -2.5F});
        box.tick();
        QCOMPARE(box.kart().item, Item::Missile);
    }

    void aFlagIsNotTakenReturnedOrCapturedThroughAWall_data()
    {
        QTest::addColumn<int>("eventKind");
        QTest::newRow("taken") << int(Event::Kind::FlagTaken);
        QTest::newRow("returned") << int(Event::Kind::FlagReturned);
        QTest::newRow("captured") << int(Event::Kind::FlagCaptured);
    }

    void aFlagIsNotTakenReturnedOrCapturedThroughAWall()
    {
        QFETCH(int, eventKind);
        const auto kind = Event::Kind(eventKind);
        Sandbox box = makeSandbox("flag-behind-wall");
        Round& round = box.world.round;
        round.mode = Mode::CaptureTheFlag;
        if (kind == Event::Kind::FlagReturned) {
            round.sides[SecondTeam] = {.flagReturnTicks = 10 * kTickRate,
                                       .flagDroppedAt = Fixed3::from(box.arena->bases[SecondTeam])};
        } else if (kind == Event::Kind::FlagCaptured) {
            round.sides[FirstTeam].flagCarrier = FirstSeat;
        }
        const Team team = kind == Event::Kind::FlagTaken ? FirstTeam : SecondTeam;
        box.place(0, {0, 0, -5}).team = team;
        box.drive(kFullThrottle, 3);
        QCOMPARE(box.count(kind), 0);
        box.place(0, {0, 0, -13.5F}).team = team;
        box.tick();
        QCOMPARE(box.count(kind), 1);
    }

    void kartsSpawnOutsideShapesAndApart_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<float>("blockedHalfWidth"); // of a square around (0, 20)
        const auto readSource = [](const char* name) {
            return QString::fromStdString(loadFixtureArena(name)->source);
        };
        QTest::newRow("in a block") << readSource("spawn-in-block") << 6.0F;
        QTest::newRow("in a wall") << readSource("spawn-in-wall") << 1.0F;
        QTest::newRow("one point") << readSource("one-spawn") << 0.0F;
        QTest::newRow("the only point in nested blocks")
            << readSource("one-spawn") + QString::fromStdString(boxAt({0, -2, 20}, {12, 9, 12}) +
                                                                boxAt({0, 3, 20}, {4, 1, 4}))
            << 6.0F;
    }

    void kartsSpawnOutsideShapesAndApart()
    {
        QFETCH(QString, source);
        QFETCH(float, blockedHalfWidth);
        Sandbox box(source.toStdString(), 12);
        joinAllSlots(box);
        box.tick();
        for (const Kart& kart : box.world.karts) {
            const Vec3 position = kart.position();
            QCOMPARE(kart.state, KartState::Driving);
            QVERIFY(hullFits(position, *box.arena));
            QVERIFY(std::max(std::abs(position.x), std::abs(position.z - 20)) >= blockedHalfWidth);
            QVERIFY(std::max(std::abs(position.x), std::abs(position.z)) < 30);
        }
        box.run(1);
        QCOMPARE(box.count(Event::Kind::Bump), 0);
    }

    void aKartNeverSpawnsOnAMine()
    {
        Sandbox box = makeSandbox("one-spawn", 2);
        box.place(1, {0, 0, -20});
        addArmedMine(box, 1, box.arena->spawnPoints[0].ground);
        box.commands = {{Command::Kind::Join, FirstSeat}};
        box.run(3);
        QCOMPARE(std::pair(box.kart().state, box.count(Event::Kind::Blast)),
                 std::pair(KartState::Driving, 0));
    }

    void aStuckKartIsNeverResetOntoAMine()
    {
        for (const size_t minedPointCount : {1U, 2U}) {
            Sandbox box = makeSandbox("rescue-mine", 2);
            box.place(1, {15, 0, 35});
            for (const Place& point : std::span(box.arena->spawnPoints).first(minedPointCount)) {
                addArmedMine(box, 1, point.ground);
            }
            box.place(0, {0, -4, 0}); // in the funnel
            VERIFY_WITHIN(measureSecondsUntilReset(box), 1, 6);
            box.run(1);
            QCOMPARE(std::pair(box.kart().health, box.count(Event::Kind::Blast)),
                     std::pair(100, 0));
        }
    }

    void aResetLeavesThePitWithNoHealingOrProtection()
    {
        Sandbox box = makeSandbox("pit");
        box.place(0, kPitFloor).health = 40;
        box.run(10);
        QCOMPARE(box.count(Event::Kind::Rescue), 0);
        pressReset(box);
        VERIFY_WITHIN(measureSecondsUntilReset(box), 1.9F, 2.1F);
        QVERIFY(box.kart().position().y > 1);
        QCOMPARE(std::tuple(box.kart().health, box.kart().protectionTicks, box.kart().deaths),
                 std::tuple(40, 0, 0));
        box.run(10);
        QCOMPARE(box.count(Event::Kind::Rescue), 1);
    }

    void aResetWaitsUntilTheKartIsNoLongerHit()
    {
        Sandbox box(flatArena(), 2);
        box.place(0, {100, 0, 0});
        box.place(1, {300, 0, 0});
        pressReset(box);
        for (int hit = 0; hit < 10; ++hit) {
            BroadPhase karts(box.world);
            hurt({box.world, *box.arena, box.tuning, box.events, karts}, FirstSeat, {Seat(1)}, 1,
                 {});
            box.run(3);
        }
        QCOMPARE(box.count(Event::Kind::Rescue), 0);
        VERIFY_WITHIN(3 + measureSecondsUntilReset(box), 6.9F, 7.1F);
    }

    void aResetIsDelayedByAnEnemyInSightAShieldOrFiring()
    {
        Sandbox watched(flatArena(), 2);
        watched.place(0, {100, 0, 0});
        watched.place(1, {130, 0, 0});
        pressReset(watched);
        VERIFY_WITHIN(measureSecondsUntilReset(watched), 7.9F, 8.1F);

        Sandbox shielded;
        shielded.place(0, {100, 0, 0}).protectionTicks = 5 * kTickRate;
        pressReset(shielded);
        VERIFY_WITHIN(measureSecondsUntilReset(shielded), 6.9F, 7.1F);

        Sandbox firing;
        firing.place(0, {100, 0, 0});
        firing.drive({.fire = true, .resetPresses = 1}, 10);
        QCOMPARE(firing.count(Event::Kind::Rescue), 0);
    }

    void aResetWaitsForAMissile()
    {
        Sandbox box(flatArena(), 2);
        box.place(0, {100, 0, 0});
        box.place(1, {300, 0, 0});
        pressReset(box);
        box.run(1.5F);
        box.world.projectiles.push_back({.owner = Seat(1),
                                         .weapon = Weapon::Missile,
                                         .position = Fixed3::from({150, kRideHeight, 0}),
                                         .stride = Fixed3::from({-0.6F, 0, 0}),
                                         .reach = 200 * Projectile::kReachPerTick,
                                         .target = FirstSeat});
        box.run(2);
        QCOMPARE(std::pair(box.count(Event::Kind::Rescue), box.kart().health), std::pair(0, 40));
    }

    void drivingOnCancelsAReset()
    {
        Sandbox box;
        box.place(0, {100, 0, 0});
        box.drive({.throttle = Input::kFullThrottle, .resetPresses = 1}, 4);
        box.drive({.handbrake = true, .resetPresses = 1}, 15);
        QCOMPARE(box.count(Event::Kind::Rescue), 0);
    }

    void aResetSendsACarriedFlagHome()
    {
        Sandbox box = makeSandbox("pit");
        box.world.round.mode = Mode::CaptureTheFlag;
        box.world.round.sides[SecondTeam].flagCarrier = FirstSeat;
        box.place(0, kPitFloor).team = FirstTeam;
        pressReset(box);
        box.run(2.2F);
        QCOMPARE(box.count(Event::Kind::Rescue), 1);
        QCOMPARE(box.world.round.sides, (std::array<Side, 2>{}));
    }

    void aBotResetsOutOfADeepOrAShallowPit()
    {
        for (const float depth : {2.0F, 1.2F}) {
            const std::string filling = boxAt({0, -3, 0}, {12, 3 - depth, 12});
            BotMatch match(readArena(loadFixtureArena("pit")->source + filling, "pit"),
                           {Skill::Normal});
            match.place(0, {3, -depth, 3});
            QVERIFY(match.playUntil(10, Event::Kind::Rescue));
            QVERIFY(match.kart().position().y > 1);
            QVERIFY(navMeshOf(*match.arena)->leaps().empty()); // no route leads back in
        }
    }

    void botsLeaveThePit()
    {
        const auto arena = loadFixtureArena("pit");
        for (const Skill skill : {Skill::Easy, Skill::Normal, Skill::Hard}) {
            for (const Mode mode : {Mode::FreeForAll, Mode::CaptureTheFlag}) {
                BotMatch match(arena, std::vector(4, skill));
                match.start(mode);
                match.play(0.5F);
                match.kart().motion = {Fixed3::from(kPitFloor + kUp * kRideHeight)};
                std::array<int, 4> ticksInPit{};
                int maxTicksInPit = 0;
                match.playUntil(120, [&] {
                    for (int slot = 0; slot < 4; ++slot) {
                        const Kart& kart = match.kart(slot);
                        const bool isInPit = kart.onTrack() && kart.position().y < 0;
                        ticksInPit[slot] = isInPit ? ticksInPit[slot] + 1 : 0;
                        maxTicksInPit = std::max(maxTicksInPit, ticksInPit[slot]);
                    }
                    return false;
                });
                VERIFY_WITHIN(maxTicksInPit / kTickRate, 2, 30);
                QVERIFY(match.count(Event::Kind::Rescue) > 0);
            }
        }
    }
};

QTEST_APPLESS_MAIN(GeometryRulesTest)
#include "geometry_rules_test.moc"
