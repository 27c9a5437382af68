#include "handling/aim.h"
#include "handling/ghost.h"
#include "shell/files.h"
#include "support/checks.h"
#include "support/sandbox.h"

#include <cmath>

using namespace kb;

namespace {

float figure(Manoeuvre manoeuvre, const Tuning& tuning)
{
    return drive(manoeuvre, tuning).figure;
}

Lap weavingLap(Sandbox& box)
{
    Random random{4};
    box.place(0, {}).item = Item::Boost;
    Lap lap{box.kart()};
    while (lap.size() < kLapTicks) {
        if (lap.size() % 30 == 1) {
            box.inputs[0] = randomInput(random);
        }
        box.tick();
        lap.push_back(box.kart());
    }
    return lap;
}

} // namespace

class HandlingTest : public QObject {
    Q_OBJECT

private slots:
    void theFiguresAgreeWithHandCalculation_data()
    {
        QTest::addColumn<QString>("preset");
        for (const QString& name : builtInPresets()) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    // For m dv/dt = F - c v², where F is the push less the rolling resistance.
    void theFiguresAgreeWithHandCalculation()
    {
        QFETCH(QString, preset);
        const Tuning tuning = loadTuning(preset);
        const float mass = tuning["body.mass"];
        const float drag = tuning["air.drag"];
        const float push = tuning["engine.force"] - tuning["body.rolling_resistance"];
        const float top = std::sqrt(push / drag);
        const float time = mass / std::sqrt(push * drag) * std::atanh(0.95F);
        const float brake = tuning["engine.brake_force"] + tuning["body.rolling_resistance"];
        const float stop = mass / (2 * drag) * std::log(1 + drag * top * top / brake);
        VERIFY_WITHIN(figure(Manoeuvre::TopSpeed, tuning) / top, 0.995F, 1.005F);
        VERIFY_WITHIN(figure(Manoeuvre::Launch, tuning) / time, 0.97F, 1.03F);
        VERIFY_WITHIN(figure(Manoeuvre::Braking, tuning) / stop, 0.95F, 1.01F);
    }

    void aSlowKartTurnsAsItsWheelbaseAndLockSay()
    {
        Tuning tuning;
        tuning["engine.force"] = 1000;
        tuning["air.drag"] = 20;
        tuning["steering.lock"] = tuning["steering.fast_lock"] = 10;
        const float radius = 2 * kHalfWheelbase / std::tan(10 * kDegree);
        VERIFY_WITHIN(figure(Manoeuvre::Turn, tuning) / radius, 0.97F, 1.1F);
    }

    void withLittleDragAJumpIsAThrow()
    {
        Tuning tuning;
        tuning["engine.force"] = 1000;
        tuning["air.drag"] = 1;
        tuning["body.mass"] = 400;
        const float slope = std::atan(1.5F / 7);
        const float gravity = tuning["air.gravity"];
        const float level =
            figure(Manoeuvre::TopSpeed, tuning) * std::cos(slope); // the foot takes the rest
        const float speed = std::sqrt(level * level - 2 * gravity * 1.5F);
        const float rise = speed * std::sin(slope);
        const float flight = (rise + std::sqrt(rise * rise + 2 * gravity * 1.5F)) / gravity;
        VERIFY_WITHIN(figure(Manoeuvre::Jump, tuning) / (speed * std::cos(slope) * flight), 0.9F,
                      1.1F);
    }

    void thePresetsReallyDriveDifferently()
    {
        const HandlingSheet standard = measureHandling(loadTuning("standard"));
        const auto ratio = [&](const char* preset, Manoeuvre manoeuvre) {
            return figure(manoeuvre, loadTuning(preset)) / standard[size_t(manoeuvre)].figure;
        };
        QVERIFY(loadTuning("standard") == Tuning{});
        VERIFY_WITHIN(ratio("drifty", Manoeuvre::Drift), 1.25F, 2);
        VERIFY_WITHIN(ratio("heavy", Manoeuvre::Braking), 2, 3);
        VERIFY_WITHIN(ratio("low-gravity", Manoeuvre::Jump), 2, 4);
    }

    void everyTuningGivesASheetOfAKartThatDrivesStopsAndTurns()
    {
        Random random{12};
        for (int trial = 0; trial < 200; ++trial) {
            const HandlingSheet sheet = measureHandling(randomTuning(random));
            for (const Trial& each : sheet) {
                VERIFY_WITHIN(each.figure, 0, 5000);
            }
            VERIFY_WITHIN(sheet[size_t(Manoeuvre::TopSpeed)].figure, 3, 90);
        }
    }

    void aimingFindsTheValueOrSaysWhyNot()
    {
        const size_t force = *findParameter("engine.force");
        const float byHand = Tuning{}["air.drag"] * 30 * 30 + Tuning{}["body.rolling_resistance"];
        VERIFY_WITHIN(aimFor({Manoeuvre::TopSpeed, 30, force}, {}).value.value() / byHand, 0.995F,
                      1.005F);

        Tuning tuning;
        tuning["tyres.grip"] =
            aimFor({Manoeuvre::Turn, 15, *findParameter("tyres.grip")}, {}).value.value();
        VERIFY_WITHIN(figure(Manoeuvre::Turn, tuning), 14.9F, 15.1F);

        const AimResult tooFast = aimFor({Manoeuvre::TopSpeed, 90, force}, {});
        QVERIFY(!tooFast.value);
        VERIFY_CONTAINS(tooFast.explanation, "Its range gives 11.");
        VERIFY_CONTAINS(
            aimFor({Manoeuvre::TopSpeed, 30, *findParameter("steering.lock")}, {}).explanation,
            "hardly changes");
    }

    void aGhostUnderTheSameTuningKeepsToThePathAndUnderAnotherLeavesIt()
    {
        Sandbox box;
        const Lap lap = weavingLap(box);
        QVERIFY(std::ranges::equal(replayLap(lap, *box.arena, {}), lap, {}, &Kart::motion,
                                   &Kart::motion));
        const Lap heavy = replayLap(lap, *box.arena, loadTuning("heavy"));
        QVERIFY(heavy.front().motion == lap.front().motion);
        QVERIFY(distance(heavy.back().position(), lap.back().position()) > 10);
    }
};

QTEST_APPLESS_MAIN(HandlingTest)
#include "handling_test.moc"
