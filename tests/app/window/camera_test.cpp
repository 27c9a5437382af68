#include "app/view/camera.h"
#include "shell/files.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

namespace {

struct Filming {
    void film(float seconds)
    {
        for (int32_t left = ticksIn(seconds); left > 0; --left) {
            box.tick();
            camera.update({.arena = box.arena,
                           .frame = {.karts = {{Pose::of(box.kart().motion), box.kart()}}},
                           .followed = FirstSeat},
                          {box.tuning, {}, lookingBack}, kTickSeconds);
        }
    }

    Sandbox box;
    Camera camera{};
    bool lookingBack = false;
};

} // namespace

class CameraTest : public QObject {
    Q_OBJECT

private slots:
    void itLagsInATurnAndLooksAheadAlongTheVelocity()
    {
        Filming filming{Sandbox()};
        filming.box.place(0, {});
        filming.film(0.1F);
        const auto lookAhead = [&] {
            return dot(filming.camera.viewpoint().target - filming.box.body().position,
                       filming.box.body().forward);
        };
        const float atRest = lookAhead();
        filming.box.inputs[0] = kFullThrottle;
        filming.film(4);
        VERIFY_WITHIN(lookAhead() - atRest, 2.5F, 4.0F);

        filming.box.inputs[0] = kFullRight;
        filming.film(1);
        const float behind =
            headingOf(filming.box.body().position - filming.camera.viewpoint().eye);
        VERIFY_WITHIN(wrapped(behind - filming.box.kart().motion.headingAngle()) / kDegree, 10, 20);
    }

    void lookingBackCutsToTheFrontAndAShakeMovesOnlyTheAim()
    {
        Filming filming{Sandbox()};
        filming.box.place(0, {});
        filming.film(1);
        const Viewpoint still = filming.camera.viewpoint();
        filming.camera.jolt(1);
        filming.film(0.05F);
        QVERIFY(filming.camera.viewpoint().eye == still.eye);
        QVERIFY(distance(filming.camera.viewpoint().target, still.target) > 0.05F);

        filming.lookingBack = true;
        filming.film(kTickSeconds);
        VERIFY_WITHIN(filming.camera.viewpoint().eye.z, -7.1F, -6.9F);
    }

    void itStaysOutOfWallsAndKeepsTheKartInView()
    {
        Filming filming{Sandbox(flatArena() + boxAt({100, 0, 0}, {200, 30, 0.1F}) +
                                boxAt({100, 4, -5}, {6, 0.1F, 10}))};
        filming.box.place(0, {100, 0, -12});
        filming.box.inputs[0] = {.steer = 2, .throttle = -Input::kFullThrottle};
        for (int frame = 0; frame < 240; ++frame) {
            filming.film(kTickSeconds);
            const Viewpoint& view = filming.camera.viewpoint();
            QVERIFY(view.eye.z < -0.3F);
            QVERIFY(filming.box.arena->solid.isClear(view.eye, filming.box.body().position));
            QVERIFY(QRectF(0, 0, 1, 1)
                        .contains(view.project(filming.box.body().position, 16.0F / 9).value()));
        }
        QVERIFY(filming.box.body().position.z > -1.1F);
    }

    void backedAgainstACliffItRisesClearOfTheDriver()
    {
        Filming filming{Sandbox(loadArena("canyon")->source)};
        filming.box.inputs[0] = kFullBrake;
        for (const Place& spawn : filming.box.arena->spawnPoints) {
            filming.box.place(0, spawn.ground, spawn.heading);
            filming.film(4);
            VERIFY_WITHIN(distance(filming.camera.viewpoint().eye, filming.box.body().position), 2,
                          9);
        }
    }

    void sceneryThatWouldHideTheKartPullsItInButAPostDoesNot()
    {
        const auto eyeBehind = [](float width) {
            Filming filming{
                Sandbox(flatArena() + boxAt({100, 0, 4}, {width, 9, 0.4F}) + "solid = false\n")};
            filming.box.place(0, {100, 0, 0});
            filming.film(1);
            return filming.camera.viewpoint().eye.z;
        };
        VERIFY_WITHIN(eyeBehind(6), 2.5F, 3.8F);
        VERIFY_WITHIN(eyeBehind(0.4F), 6.9F, 7.1F);
    }
};

QTEST_APPLESS_MAIN(CameraTest)
#include "camera_test.moc"
