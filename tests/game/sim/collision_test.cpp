#include "shell/files.h"
#include "sim/movement.h"
#include "support/checks.h"
#include "support/sandbox.h"
#include "wire/state.h"

using namespace kb;

namespace {

constexpr float kThinnestWall = 0.01F;

} // namespace

class CollisionTest : public QObject {
    Q_OBJECT

private slots:
    void nothingPassesTheThinnestWall()
    {
        Sandbox box(flatArena() + boxAt({0, 0, -100}, {800, 900, kThinnestWall}));
        Random random{1};
        for (int degrees = -85; degrees <= 85; degrees += 5) {
            for (int trial = 0; trial < 8; ++trial) {
                box.tuning = trial == 0 ? Tuning{} : randomTuning(random);
                box.world.round = {};
                const float heading = float(degrees) * kDegree;
                Kart& kart = box.place(0, {0, 0, -random.between(94, 99)}, heading,
                                       trial % 2 == 0 ? 22 : 100);
                kart.item = Item::Rockets;
                kart.ammo = 3;
                box.inputs[0] = {.throttle = Input::kFullThrottle, .fire = true, .itemPresses = 1};
                for (int tick = 0; tick < 40; ++tick) {
                    shove(kart, tick % 10 == 0 ? forwardOf(heading) * 80 + kUp * 10
                                               : Vec3{}); // the hardest blast
                    box.tick();
                    QVERIFY(kart.position().z > -100 + kHullRadius / 2);
                }
            }
        }
        QCOMPARE(box.escapes, 0);
        QCOMPARE(box.count(Event::Kind::Rescue), 0);
        QVERIFY(box.count(Event::Kind::Blast) > 100);
    }

    void aPileOfKartsCannotPushOneThroughAWall()
    {
        Sandbox box(flatArena() + boxAt({0, 0, -100}, {800, 50, kThinnestWall}), kMaxSeats);
        box.tuning["engine.force"] = 8000;
        for (int seat = 0; seat < kMaxSeats; ++seat) {
            box.place(seat, {0, 0, -99 + 2 * float(seat)}, 0, std::min(8 * float(seat), 112.0F));
            box.inputs[seat] = kFullThrottle;
        }
        box.run(4);
        QCOMPARE(box.escapes, 0);
        QVERIFY(box.count(Event::Kind::Bump) >= kMaxSeats - 1);
    }

    // Whatever leaves a field's range, as a NaN would, does not survive the wire.
    void anyTuningKeepsEveryValueInRangeAndEveryKartInside()
    {
        Random random{2};
        for (int trial = 0; trial < 40; ++trial) {
            Sandbox box(loadArena("stadium")->source, 6);
            box.tuning = randomTuning(random);
            for (int seat = 0; seat < 6; ++seat) {
                const Place& point = box.arena->spawnPoints[seat];
                box.place(seat, point.ground, point.heading);
            }
            for (int turn = 0; turn < 40; ++turn) {
                std::ranges::generate(box.inputs, [&] { return randomInput(random); });
                box.run(0.3F);
                Bytes bytes;
                State decoded;
                encodeState(box.world, {}, nullptr, bytes);
                QCOMPARE(decodeState(bytes, {}, decoded), Decoded::Fine);
                QVERIFY(decoded.world == box.world);
            }
            QCOMPARE(box.escapes, 0);
        }
    }

    void aFinelyTiledFloorCausesNoHop()
    {
        std::string tiles = "[[spawn]]\nat = [0, 0, 0]\n";
        for (int row = -4; row < 120; ++row) {
            for (int column = -7; column <= 7; ++column) {
                tiles +=
                    boxAt({float(column) * 0.4F, -0.2F, float(row) * -0.4F}, {0.4F, 0.2F, 0.4F});
            }
        }
        Sandbox box(tiles);
        box.place(0, {-1, 0, 0}, -0.04F, 10);
        box.inputs[0] = kFullThrottle;
        while (box.body().position.z > -45) {
            box.tick();
            VERIFY_WITHIN(box.body().velocity.y, -0.1F, 0.1F);
        }
    }

    void aSegmentedWallDoesNotSnag()
    {
        std::string segments;
        for (int segment = 0; segment < 200; ++segment) {
            segments += boxAt({3, 0, -float(segment) / 2}, {1, 3, 0.5F});
        }
        const auto scrape = [](const std::string& wall) {
            Sandbox box(flatArena() + wall);
            box.place(0, {1, 0, -2}, -0.2F, 18);
            box.drive({.steer = 12, .throttle = Input::kFullThrottle}, 3);
            return box.body();
        };
        const Body segmented = scrape(segments);
        const Body smooth = scrape(boxAt({3, 0, -50}, {1, 3, 100}));
        VERIFY_WITHIN(smooth.position.x, 1.5F, 1.61F);
        VERIFY_WITHIN(length(smooth.velocity), 15, 23);
        VERIFY_WITHIN(distance(segmented.position, smooth.position), 0, 0.05F);
    }

    void kartsBumpAndShareTheirMomentum()
    {
        Sandbox box(flatArena(), 2);
        box.place(0, {0, 0, 3}, 0, 20);
        box.place(1, {});
        box.run(0.1F);
        QCOMPARE(box.count(Event::Kind::Bump), 1);
        VERIFY_WITHIN(box.speed(0) + box.speed(1), 18, 20);
        QVERIFY(box.speed(1) > box.speed(0));
    }

    void aStuckKartDrivesAgainWithinThreeSeconds_data()
    {
        QTest::addColumn<QByteArray>("trap");
        QTest::addColumn<float>("height");
        const auto pair = [](float apart, Vec3 size) {
            return QByteArray::fromStdString(boxAt({100 - apart, 0, 0}, size) +
                                             boxAt({100 + apart, 0, 0}, size));
        };
        QTest::newRow("beached on a post")
            << QByteArray::fromStdString(boxAt({100, 0, 0}, {0.5F, 2, 0.5F})) << 2.0F;
        QTest::newRow("caught between two rails") << pair(0.3F, {0.1F, 3, 30}) << 3.0F;
        QTest::newRow("wedged in a slot") << pair(1.3F, {1, 3, 30}) << 0.0F;
        QTest::newRow("out of bounds") << QByteArray() << -3.0F;
    }

    void aStuckKartDrivesAgainWithinThreeSeconds()
    {
        QFETCH(QByteArray, trap);
        QFETCH(float, height);
        Sandbox box(flatArena() + trap.toStdString());
        box.place(0, {100, height, 0}).health = 40;
        box.drive(kFullThrottle, 3);
        // Leaving the arena costs a life; getting stuck costs nothing and heals nothing.
        const int falls = int(height < 0);
        QCOMPARE(std::pair(box.count(Event::Kind::Rescue), box.count(Event::Kind::Fall)),
                 std::pair(1 - falls, falls));
        QVERIFY(box.speed() > 3);
        QCOMPARE(box.kart().health, falls > 0 ? 100 : 40);
    }

    void pushingAtAWallIsNotBeingStuck()
    {
        Sandbox box(flatArena() + boxAt({100, 0, -3}, {30, 3, 1}));
        box.place(0, {100, 0, 0});
        box.drive(kFullThrottle, 6);
        QCOMPARE(box.count(Event::Kind::Rescue), 0);
    }
};

QTEST_APPLESS_MAIN(CollisionTest)
#include "collision_test.moc"
