#include "net/view.h"
#include "support/checks.h"
#include "support/party.h"

using namespace kb;

namespace {

// One spawn point, from which each newcomer in turn drives off.
std::string roadArena()
{
    return boxAt({0, -1, 0}, {900, 1, 900}) + "[[spawn]]\nat = [0, 0, 400]\n";
}

// A shooter faces a road that a target crosses at speed, and fires once, timed by what it sees.
int32_t healthAfterAShotAtACrossingKart(const char* link, const ClientSettings& settings,
                                        float distanceToRoad)
{
    Party party(boxAt({0, -1, 0}, {900, 1, 900}) +
                QString("[[spawn]]\nat = [0, 0, %1]\n[[spawn]]\nat = [90, 0, 0]\nturn = 90\n")
                    .arg(distanceToRoad)
                    .toStdString());
    const Member& first = party.join(link, settings);
    const Member& second = party.join(link, settings);
    party.warmUp();
    const bool firstShoots = party.truth(first).position().x < 1;
    const Member& shooter = firstShoots ? first : second;
    const Member& target = firstShoots ? second : first;
    target.hands->input = kFullThrottle;
    shooter.hands->script = [&, fired = 0](const Sight& sight) mutable {
        const Body seen(sight.world.karts[target.seat()].motion);
        const float flight = distanceToRoad / sight.tuning["blaster.speed"];
        fired = std::max(fired, int(seen.position.x + seen.velocity.x * flight < 0.3F));
        return Input{.firePresses = fired};
    };
    party.run(8s);
    return shooter.tally().shots == 1 ? party.truth(target).health : -1;
}

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

private slots:
    void steadySpeedIsDrawnEvenlyAtAnyFrameRate_data()
    {
        QTest::addColumn<int>("hertz");
        QTest::addColumn<View>("view");
        for (const int hertz : {45, 60, 144, 240}) {
            for (const View view : {View::Interpolate, View::Predict, View::Blend}) {
                QTest::addRow("%d Hz, view %d", hertz, int(view)) << hertz << view;
            }
        }
    }

    void steadySpeedIsDrawnEvenlyAtAnyFrameRate()
    {
        QFETCH(int, hertz);
        QFETCH(View, view);
        const auto cruise = [view](Party& party) -> const Member& {
            party.join().hands->input = kFullThrottle;
            const Member& viewer = party.join("home", {.view = view});
            viewer.hands->input = kFullThrottle;
            party.run(15s);
            return viewer;
        };
        Party party(roadArena());
        const Member& viewer = cruise(party);
        const Time start = viewer.machine->clock;
        const float stride = length(Body(party.truth(viewer).motion).velocity) / float(hertz);
        Frame last;
        for (int number = 1; number <= 4 * hertz; ++number) {
            const Time now = start + Time(double(number) / hertz);
            while (viewer.machine->clock + 1ms <= now + 1us) {
                party.run(1ms);
            }
            Frame frame;
            viewer.replica().draw(now, frame);
            for (size_t seat = 0; seat < 2 && number > 1; ++seat) {
                VERIFY_WITHIN(
                    (last.karts[seat].pose.position.z - frame.karts[seat].pose.position.z) / stride,
                    0.93F, 1.07F);
            }
            last = frame;
        }
        Party unwatched(roadArena());
        cruise(unwatched);
        unwatched.run(4s);
        QVERIFY(unwatched.room().world() == party.room().world());
    }

    void eachViewDrawsAtItsOwnTime()
    {
        const auto delayOf = [](View view, float apart) {
            return viewDelay(view, 15, {}, Vec3{apart, 0, 0});
        };
        QCOMPARE(delayOf(View::Interpolate, 2), 15.0);
        QCOMPARE(delayOf(View::Predict, 60), 0.0);
        QCOMPARE(delayOf(View::Blend, 6), 0.0);
        VERIFY_WITHIN(delayOf(View::Blend, 20), 3, 12);
        QCOMPARE(delayOf(View::Blend, 60), 15.0);
    }

    void withoutSnapshotsAnInterpolatedKartGoesOnBrieflyThenHolds()
    {
        Party party(roadArena());
        party.join().hands->input = kFullThrottle;
        const Member& viewer = party.join("home", {.view = View::Interpolate});
        party.run(10s);
        viewer.machine->cable.deaf = true;
        party.run(500ms);
        const Vec3 held = viewer.frame().karts[0].pose.position;
        VERIFY_WITHIN(distance(held, viewer.replica().confirmed().karts[0].position()), 2, 2.5F);
        party.run(500ms);
        QVERIFY(viewer.frame().karts[0].pose.position == held);
    }

    void aCorrectionFadesInItsTimeAndALargeOneSnaps_data()
    {
        QTest::addColumn<bool>("smoothing");
        QTest::addColumn<float>("snapDistance");
        QTest::addColumn<bool>("jumps");
        QTest::newRow("smoothed") << true << 3.0F << false;
        QTest::newRow("too large") << true << 0.2F << true;
        QTest::newRow("switched off") << false << 3.0F << true;
    }

    void aCorrectionFadesInItsTimeAndALargeOneSnaps()
    {
        QFETCH(bool, smoothing);
        QFETCH(float, snapDistance);
        QFETCH(bool, jumps);
        RoomSetup setup{2, 0};
        setup.tuning["blaster.knockback"] = 1200;
        setup.tuning["blaster.knockback_time"] = 0.02F;
        Party party(flatArena(), setup);
        ClientSettings settings{.switches = {.smoothing = smoothing}};
        settings.local["net.snap_distance"] = snapDistance;
        const Member& victim = party.join("home", settings);
        const Member& shooter = party.join();
        party.warmUp();
        const Vec3 before = victim.predicted().position();
        countPress(shooter.hands->input.firePresses);
        while (victim.predicted().position() == before) {
            party.run(1ms);
        }
        const auto drawn = [&] { return victim.frame().karts[victim.seat()].pose.position; };
        VERIFY_WITHIN(distance(victim.predicted().position(), before), 0.6F, 1.5F);
        QCOMPARE(distance(drawn(), before) > 0.05F, jumps);
        party.run(120ms);
        VERIFY_WITHIN(distance(drawn(), victim.predicted().position()), 0, 0.1F);
    }

    void aHitThatWasSeenCountsInEveryView()
    {
        for (const View view : {View::Interpolate, View::Predict, View::Blend}) {
            for (const float range : {5.0F, 18.0F, 45.0F}) {
                QCOMPARE(healthAfterAShotAtACrossingKart("home", {.view = view}, range), 90);
            }
        }
    }

    void withoutCompensationOrPastItsCapTheSameShotMisses()
    {
        QCOMPARE(
            healthAfterAShotAtACrossingKart(
                "home", {.view = View::Interpolate, .switches = {.lagCompensation = false}}, 18),
            100);
        QCOMPARE(healthAfterAShotAtACrossingKart("rtt=400", {.view = View::Interpolate}, 18), 100);
    }

    // Both are inside the cap, but only the first is a delay that such a link could need.
    void aDelayThatTheLinkDoesNotExplainIsNotRewound()
    {
        for (const auto& [marginMs, health] : {std::pair(80.0F, 90), {240.0F, 100}}) {
            ClientSettings settings{.view = View::Interpolate};
            settings.local["net.interpolation_margin"] = marginMs;
            QCOMPARE(healthAfterAShotAtACrossingKart("lan", settings, 18), health);
        }
    }

    void theExtraRadiusDoesNotReachThroughAWall()
    {
        const auto arena = readArena(flatArena() + boxAt({}, {10, 3, 0.1F}), "wall");
        const Projectile bullet{.position = Fixed3::from({0, 1, 1.6F}),
                                .stride = Fixed3::from({0, 0, -1.5F}),
                                .reach = 256};
        QVERIFY(bulletMeetsHull(bullet, {0, 1, -1}, 0.6F, *readArena(flatArena(), "open")));
        QVERIFY(!bulletMeetsHull(bullet, {0, 1, -1}, 0.6F, *arena));
    }

    void aNearMissCountsUnlessTheKartBehindIsHitSquarely()
    {
        for (const auto& [behindX, victim] : {std::pair(0.0F, 2), {2.2F, 1}, {30.0F, 1}}) {
            Sandbox box(flatArena(), 3);
            const TuningTimeline tunings;
            LagCompensation compensation(*box.arena, tunings);
            box.place(0, {});
            box.place(1, {1.35F, 0, -9});
            box.place(2, {behindX, 0, -21});
            box.inputs[0].firePresses = 1;
            for (int tick = 0; tick < 40; ++tick) {
                box.tick();
                compensation.remember(box.world);
                compensation.findHits(std::vector<ViewClaim>(3), box.commands);
            }
            QCOMPARE(box.count(Event::Kind::Hit), 1);
            QCOMPARE(box.kart(victim).health, 90);
        }
    }

    void noRewindCrossesARespawn()
    {
        for (const bool respawned : {false, true}) {
            Sandbox box(flatArena(), 2);
            const TuningTimeline tunings;
            LagCompensation compensation(*box.arena, tunings);
            box.place(0, {});
            box.place(1, {0, 0, -2.5F});
            for (int tick = 0; tick < 20; ++tick) {
                box.inputs[0].firePresses = int(tick == 19);
                if (tick == 15) {
                    box.place(1, {50, 0, 0}).life = int(respawned);
                }
                box.tick();
                compensation.remember(box.world);
            }
            std::vector<Command> hits;
            compensation.findHits(
                std::vector<ViewClaim>(2, {View::Interpolate, 10 * ViewClaim::kStepsPerTick}),
                hits);
            QCOMPARE(hits.size(), respawned ? 0U : 1U);
        }
    }

    void eachSwitchTakesAwayWhatItBuys()
    {
        Party party(roadArena());
        party.join().hands->input = kFullThrottle;
        const Member& viewer = party.join("home", {.view = View::Interpolate, .skew = true});
        viewer.hands->input = kFullThrottle;
        party.run(10s);
        Switches& switches = viewer.client().settings().switches;

        switches = {.prediction = false};
        VERIFY_WITHIN(viewer.frame().karts[1].pose.position.z - viewer.predicted().position().z, 4,
                      7);

        switches = {.interpolation = false};
        party.run(200ms);
        QVERIFY(viewer.frame().karts[0].pose.position ==
                viewer.replica().confirmed().karts[0].position());

        switches = {.reconciliation = false};
        party.run(10s);
        VERIFY_WITHIN(viewer.tally().predictionError.max(), 1, 2);
    }
};

QTEST_APPLESS_MAIN(ViewTest)
#include "view_test.moc"
