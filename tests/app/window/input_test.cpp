// Real keys, through the X server, into the real window.

#include "seated.h"
#include "shell/files.h"
#include "support/checks.h"

#include <QApplication>
#include <QLineEdit>
#include <QQmlExtensionPlugin>
#include <QSlider>
#include <QWindow>

#include <linux/input-event-codes.h>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

constexpr Input kThrottleAndLeft{-Input::kFullSteer, Input::kFullThrottle};

} // namespace

class InputTest : public QObject {
    Q_OBJECT

private slots:
    void aTapShorterThanATickCountsOnce()
    {
        InputLatch latch;
        for (const Control control : {Control::Fire, Control::Left, Control::Item}) {
            latch.press(control);
            latch.release(control);
        }
        QVERIFY(
            latch.take() ==
            Input({.steer = -Input::kFullSteer, .fire = true, .firePresses = 1, .itemPresses = 1}));
        QVERIFY(latch.take() == Input({.firePresses = 1, .itemPresses = 1}));
    }

    void aControlHeldByTwoKeysGoesWithTheLast()
    {
        InputLatch latch;
        latch.press(Control::Throttle);
        latch.press(Control::Throttle);
        latch.take();
        latch.release(Control::Throttle);
        QVERIFY(latch.take() == kFullThrottle);
        latch.release(Control::Throttle);
        QVERIFY(latch.take() == Input{});
    }

    void keysReleasedOverASliderAreLetGoAndNeverMoveIt()
    {
        Seated seated(Layout::Tune);
        auto* slider = seated.window.findChild<QWidget*>("engine.force")->findChild<QSlider*>();
        xdotool("keydown Up keydown Left");
        QTRY_VERIFY_WITH_TIMEOUT(seated.holds(kThrottleAndLeft), kPatienceMs);
        click(slider, slider->width() - 3);
        QTRY_VERIFY_WITH_TIMEOUT(
            slider->hasFocus() && seated.window.director().picture().tuning["engine.force"] > 2800,
            kPatienceMs);
        const int value = slider->value();
        QVERIFY(seated.holds(kThrottleAndLeft));

        xdotool("keyup Up keyup Left");
        QTRY_VERIFY_WITH_TIMEOUT(seated.holds({}), kPatienceMs);
        xdotool("keydown Down");
        QTRY_VERIFY_WITH_TIMEOUT(seated.holds(kFullBrake), kPatienceMs);
        xdotool("keyup Down");
        QCOMPARE(slider->value(), value);
    }

    void keysReleasedInAnotherProgramAreLetGo()
    {
        Seated seated(Layout::Tune);
        xdotool("keydown w keydown a");
        QTRY_VERIFY_WITH_TIMEOUT(seated.holds(kThrottleAndLeft), kPatienceMs);
        const Program other("kartbattle", {"--size", "480x270"});
        xdotool(QString("search --sync --all --onlyvisible --pid %1 --name KartBattle "
                        "windowactivate --sync")
                    .arg(other.processId()));
        xdotool("keyup w keyup a");
        QTRY_VERIFY_WITH_TIMEOUT(seated.holds({}), kPatienceMs);

        // Back in the game, the menu's keys work too.
        xdotool(QString("windowactivate --sync %1").arg(seated.window.winId()));
        QTRY_VERIFY_WITH_TIMEOUT(QGuiApplication::focusWindow() &&
                                     QGuiApplication::focusWindow()->parent(),
                                 kPatienceMs);
        xdotool("key Escape");
        QTRY_COMPARE_WITH_TIMEOUT(seated.window.view().menus().page(), Menus::Paused, kPatienceMs);
    }

    void typingInAFieldDoesNotDriveAndEnterGivesTheKeysBack()
    {
        Seated seated(Layout::Tune);
        auto* field = seated.window.findChild<QWidget*>("engine.force")->findChild<QLineEdit*>();
        click(field, 5);
        xdotool("key ctrl+a key 4 e 3 Return");
        QTRY_COMPARE_WITH_TIMEOUT(seated.window.director().picture().tuning["engine.force"],
                                  4000.0F, kPatienceMs);
        QCOMPARE(seated.kart().input.itemPresses, 0);
        xdotool("key e");
        QTRY_COMPARE_WITH_TIMEOUT(seated.kart().input.itemPresses, 1, kPatienceMs);
    }

    void theResetKeyPutsTheKartBackOnASpawnPoint()
    {
        Seated seated(Layout::Tune);
        const int32_t spawnGeneration = seated.kart().life;
        xdotool("key r");
        EVENTUALLY(seated.window.view().hud().property("advice").toString().startsWith("Reset"));
        EVENTUALLY(seated.kart().life != spawnGeneration);
    }

    void settingsThatPredateTheResetKeepTheirBindings()
    {
        const Desktop desktop;
        {
            QSettings file;
            file.setValue("format", 1);
            file.setValue("controls/item_key", KEY_R);
            file.setValue("controls/fire_second_key", KEY_F);
            file.setValue("controls/look_back_pad", "y");
        }
        const Bindings bindings = Settings().get().bindings;
        QCOMPARE(bindings.controlOf(KEY_R), Control::Item);
        QCOMPARE(bindings.controlOf(KEY_F), Control::Fire);
        QCOMPARE(bindings.controlOf(KEY_G), Control::Reset);
        QCOMPARE(labelOf(bindings[Control::LookBack].pad), "Y");
        QCOMPARE(labelOf(bindings[Control::Reset].pad), "RB");
    }

    void aHeldKeyThatRepeatsNeverDropsAndIsOnePress()
    {
        struct Repeats : QObject {
            bool eventFilter(QObject* /*watched*/, QEvent* event) override
            {
                count += int(event->type() == QEvent::KeyRelease &&
                             static_cast<QKeyEvent*>(event)->isAutoRepeat());
                return false;
            }
            int count = 0;
        } repeats;
        Seated seated(Layout::Tune);
        qApp->installEventFilter(&repeats);
        xdotool("keydown space");
        QTRY_VERIFY_WITH_TIMEOUT(repeats.count > 20, kPatienceMs);
        QVERIFY(seated.kart().input.fire);
        QCOMPARE(seated.kart().input.firePresses, 1);
        xdotool("keyup space");
        QTRY_VERIFY_WITH_TIMEOUT(!seated.kart().input.fire, kPatienceMs);
        QCOMPARE(seated.kart().input.firePresses, 1);
    }

    void onAFrenchKeyboardTheSameKeysDriveUnderTheirOwnLetters()
    {
        xdotool("key shift"); // the test keyboard takes its layout from its first use
        runTool("setxkbmap", {"fr"});
        const auto restore = qScopeGuard([] { runTool("setxkbmap", {"us"}); });
        Seated seated(Layout::Tune);
        QCOMPARE(seated.window.view().hud().property("controls").toStringList().mid(0, 4).join(""),
                 "ZSQD");
        xdotool("keydown z keydown q");
        QTRY_VERIFY_WITH_TIMEOUT(seated.holds(kThrottleAndLeft), kPatienceMs);
        xdotool("keyup z keyup q");
    }
};

QTEST_MAIN(InputTest)
#include "input_test.moc"
