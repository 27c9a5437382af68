#include "sim/boost.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

namespace {

Sandbox driftingRight()
{
    Sandbox box;
    box.place(0, {}, 0, 21);
    box.drive({.steer = Input::kFullSteer, .throttle = Input::kFullThrottle, .handbrake = true},
              0.5F);
    return box;
}

// In m/s², once the turn has settled.
float corneringAt(float downforce)
{
    Sandbox box;
    box.tuning["air.downforce"] = downforce;
    box.tuning["steering.fast_lock"] = 15;
    box.place(0, {}, 0, 22);
    box.drive(kFullRight, 1);
    return std::abs(box.body().spin) * box.speed();
}

} // namespace

class DrivingTest : public QObject {
    Q_OBJECT

private slots:
    void throttlePushesWhereTheNosePoints()
    {
        Sandbox box;
        box.place(0, {}, 1);
        box.drive(kFullThrottle, 1);
        VERIFY_WITHIN(box.speed(), 10, 12);
        VERIFY_WITHIN(dot(normalized(box.body().velocity), forwardOf(1)), 0.9999F, 1.0001F);
    }

    void topSpeedIsWhereDragMeetsThePush()
    {
        Sandbox box;
        box.place(0, {0, 0, 400});
        box.drive(kFullThrottle, 15);
        const float expected =
            std::sqrt((box.tuning["engine.force"] - box.tuning["body.rolling_resistance"]) /
                      box.tuning["air.drag"]);
        VERIFY_WITHIN(box.speed() / expected, 0.995F, 1.005F);
    }

    void brakeStopsThenReverses()
    {
        Sandbox box;
        box.place(0, {}, 0, 20);
        box.drive(kFullBrake, 0.5F);
        VERIFY_WITHIN(-box.body().velocity.z, 0, 6);
        box.run(3);
        VERIFY_WITHIN(box.body().velocity.z, 7, box.tuning["engine.reverse_speed"]);
    }

    void coastingComesToRest()
    {
        Sandbox box;
        box.place(0, {}, 0.3F, 22);
        box.run(2);
        VERIFY_WITHIN(box.speed(), 5, 12);
        box.run(5);
        QVERIFY(box.kart().motion.velocity == Fixed3{});
    }

    void steeringAloneTurnsNothing()
    {
        Sandbox box;
        box.place(0, {});
        box.drive({.steer = Input::kFullSteer}, 2);
        QCOMPARE(box.kart().motion.steering, 1024);
        QCOMPARE(box.kart().motion.heading, 0);
    }

    void fullLockGripsWithoutSliding()
    {
        Sandbox box;
        box.place(0, {}, 0, 22);
        box.drive(kFullRight, 4);
        VERIFY_WITHIN(box.body().spin, -2.2F, -1.4F);
        VERIFY_WITHIN(box.slideDegrees(), 0, 5);
    }

    void throttleHoldsADrift()
    {
        Sandbox box = driftingRight();
        box.drive(kFullRight, 1.5F);
        VERIFY_WITHIN(box.slideDegrees(), 20, 50);
    }

    void aShortHandbrakeTapInATurnChargesADrift()
    {
        for (const float speed : {14.0F, 18.0F, 22.0F}) {
            for (const float secondsInTurn : {0.0F, 0.3F, 1.0F}) {
                Sandbox box;
                box.place(0, {}, 0, speed);
                box.drive(kFullRight, secondsInTurn);
                box.drive({Input::kFullSteer, Input::kFullThrottle, true}, 0.2F);
                box.drive(kFullRight, 1.5F);
                QVERIFY2(driftCharge(box.kart(), box.tuning) >= 1,
                         qPrintable(QString("%1 m/s, %2 s").arg(speed).arg(secondsInTurn)));
            }
        }
    }

    void aTurnWithoutTheHandbrakeChargesNoDrift()
    {
        Sandbox box;
        box.place(0, {}, 0, 21);
        box.drive({.throttle = Input::kFullThrottle, .handbrake = true}, 0.2F);
        box.drive(kFullThrottle, 1);
        box.drive(kFullRight, 3);
        QCOMPARE(box.kart().driftTicks, 0);
    }

    void aKartWithItsNoseAgainstAWallDrivesAwayAtFullLock()
    {
        for (const int direction : {-1, 1}) {
            for (const float degrees : {-30.0F, -10.0F, 0.0F, 10.0F, 30.0F}) {
                Sandbox box(flatArena() + boxAt({100, 0, -1.4F}, {100, 3, 1}));
                box.place(0, {100, 0, 0}, degrees * kDegree);
                box.drive({direction * Input::kFullSteer, Input::kFullThrottle}, 1.5F);
                VERIFY_WITHIN(box.speed(), 4, 23);
                VERIFY_WITHIN(box.body().position.z, 0.5F, 20); // from the wall
            }
        }
    }

    void liftingEndsADrift()
    {
        Sandbox box = driftingRight();
        box.drive({.steer = Input::kFullSteer}, 1.5F);
        VERIFY_WITHIN(box.slideDegrees(), 0, 13);
    }

    void lettingGoOfTheWheelCatchesASlide()
    {
        Sandbox box = driftingRight();
        QVERIFY(box.slideDegrees() > 20);
        box.drive(kFullThrottle, 0.8F);
        VERIFY_WITHIN(box.slideDegrees(), 0, 2);
        VERIFY_WITHIN(box.speed(), 16, 23);
    }

    void downforceAddsGrip() { QVERIFY(corneringAt(8) > corneringAt(0) * 1.25F); }

    void inTheAirItFallsItsSpinFadesAndControlsDoNothing()
    {
        Sandbox steered;
        steered.place(0, {0, 30, 0}, 0, 10).motion.spin = toFixed(4);
        Sandbox idle = steered;
        steered.drive({Input::kFullSteer, Input::kFullThrottle, true}, 1);
        idle.run(1);
        steered.kart().motion.steering = 0;
        QVERIFY(steered.kart().motion == idle.kart().motion);
        VERIFY_WITHIN(idle.body().velocity.y, -20, -14);
        VERIFY_WITHIN(idle.body().spin, 0.1F, 0.5F);
    }

    void parkedForAMinuteItNeitherCreepsNorShakes_data()
    {
        QTest::addColumn<float>("rampHeight");
        QTest::addColumn<float>("heading");
        QTest::addColumn<bool>("handbrake");
        QTest::newRow("flat") << 0.01F << 0.4F << false;
        QTest::newRow("braked uphill") << 14.0F << 0.0F << true;
        QTest::newRow("braked across") << 14.0F << kPi / 2 << true;
        QTest::newRow("braked aslant") << 14.0F << 2.3F << true;
        QTest::newRow("hands off aslant") << 14.0F << 0.7F << false;
    }

    void parkedForAMinuteItNeitherCreepsNorShakes()
    {
        QFETCH(float, rampHeight);
        QFETCH(float, heading);
        QFETCH(bool, handbrake);
        Sandbox box(flatArena() + boxAt({100, 0, 0}, {40, rampHeight, 40}, 0, "ramp"));
        box.place(0, {100, rampHeight / 2 + 0.1F, 0}, heading);
        box.drive({.handbrake = handbrake}, 2);
        const Motion settled = box.kart().motion;
        VERIFY_WITHIN(settled.position.vector().z, -0.2F, 0.2F);
        for (int tick = 0; tick < 60 * kTickRate; ++tick) {
            box.tick();
            QVERIFY(box.kart().motion.position == settled.position);
            QCOMPARE(box.kart().motion.heading, settled.heading);
        }
    }

    void aMirroredCourseGivesAMirroredPath()
    {
        const auto course = [](float side) {
            Sandbox box(flatArena() + boxAt({2 * side, 0, -20}, {10, 2, 9}, 0, "ramp") +
                        boxAt({14 * side, 0, -60}, {1, 4, 90}));
            box.place(0, {side, 0, 10});
            box.drive(kFullThrottle, 3);
            box.drive({rounded(side * 20), Input::kFullThrottle}, 2.5F);
            box.drive({rounded(side * -63), Input::kFullThrottle, true}, 0.5F);
            box.drive({rounded(side * -63), Input::kFullThrottle}, 1);
            return box.kart().motion;
        };
        Motion right = course(1);
        const Motion left = course(-1);
        QVERIFY(right.position.z < toFixed(-50));
        right.position.x *= -1;
        right.velocity.x *= -1;
        QVERIFY(left.position == right.position && left.velocity == right.velocity);
        QCOMPARE(uint16_t(left.heading + right.heading), 0);
    }
};

QTEST_APPLESS_MAIN(DrivingTest)
#include "driving_test.moc"
