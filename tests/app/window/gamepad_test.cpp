// A virtual SDL pad in the real window.

#include "seated.h"
#include "support/checks.h"

#include <QQmlExtensionPlugin>

#include <SDL.h>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

class VirtualPad {
public:
    VirtualPad()
    {
        SDL_VirtualJoystickDesc description{};
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        description.naxes = SDL_CONTROLLER_AXIS_MAX;
        description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        description.userdata = this;
        description.Rumble = [](void* pad, Uint16 low, Uint16 /*high*/) {
            static_cast<VirtualPad*>(pad)->rumbles += int(low > 0);
            return 0;
        };
        m_index = SDL_JoystickAttachVirtualEx(&description);
        m_stick = SDL_JoystickOpen(m_index);
        const SDL_JoystickID id = SDL_JoystickInstanceID(m_stick);
        std::ignore = QTest::qWaitFor(
            [id] { return SDL_GameControllerFromInstanceID(id) != nullptr; }, kPatienceMs);
    }

    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    ~VirtualPad()
    {
        SDL_JoystickDetachVirtual(m_index);
        SDL_JoystickClose(m_stick);
    }

    // A trigger rests at -1.
    void move(SDL_GameControllerAxis axis, float travel)
    {
        SDL_JoystickSetVirtualAxis(m_stick, axis, Sint16(travel * SDL_JOYSTICK_AXIS_MAX));
        SDL_JoystickUpdate();
    }

    // Both edges come between two of the app's polls.
    void tap(SDL_GameControllerButton button)
    {
        for (const Uint8 state : {Uint8{1}, Uint8{0}}) {
            SDL_JoystickSetVirtualButton(m_stick, button, state);
            SDL_JoystickUpdate();
        }
    }

    int rumbles = 0;

private:
    int m_index = 0;
    SDL_Joystick* m_stick = nullptr;
};

void walkTo(App& app, VirtualPad& pad, const QString& label)
{
    for (int presses = 0; app.menus.current()->look.label != label; ++presses) {
        QVERIFY(presses < 20);
        const QString before = app.menus.current()->look.label;
        pad.tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
        EVENTUALLY(app.menus.current()->look.label != before);
    }
}

} // namespace

class GamepadTest : public QObject {
    Q_OBJECT

private slots:
    void aPadAloneStartsAMatchSteersFinelyAndFires()
    {
        const Desktop desktop;
        App app;
        VirtualPad pad;
        pad.tap(SDL_CONTROLLER_BUTTON_A);
        EVENTUALLY(app.isDriving());
        const Vec3 start = app.kart().position();
        pad.move(SDL_CONTROLLER_AXIS_LEFTX, 0.1F); // within the dead zone
        pad.move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
        EVENTUALLY(app.holds(kFullThrottle) && distance(app.kart().position(), start) > 5);
        pad.move(SDL_CONTROLLER_AXIS_LEFTX, -0.55F);
        EVENTUALLY(app.kart().input.steer != 0);
        VERIFY_WITHIN(app.kart().input.steer, -34, -30);
        QCOMPARE(app.kart().shots, 0);
        pad.tap(SDL_CONTROLLER_BUTTON_A);
        EVENTUALLY(app.kart().shots == 1);
        QCOMPARE(app.window.view().hud().property("controls").toStringList().at(0), "RT");

        pad.tap(SDL_CONTROLLER_BUTTON_START);
        EVENTUALLY(app.menus.page() == Menus::Paused && app.holds({}));
        walkTo(app, pad, "Leave the match");
        pad.tap(SDL_CONTROLLER_BUTTON_A);
        EVENTUALLY(app.menus.page() == Menus::Title);
    }

    void unpluggedAtFullThrottleItGoesNeutralAndThenDrivesTheSameKart()
    {
        Seated seated;
        const int32_t life = seated.kart().life;
        for (int plugged = 0; plugged < 2; ++plugged) {
            {
                VirtualPad pad;
                pad.move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
                EVENTUALLY(seated.holds(kFullThrottle));
            }
            EVENTUALLY(seated.holds({}));
        }
        QCOMPARE(seated.kart().life, life);
    }

    void aHitRumbles()
    {
        Seated seated;
        VirtualPad pad;
        pad.tap(SDL_CONTROLLER_BUTTON_B);
        Visitor shooter(seated.director.invitation());
        QCOMPARE(pad.rumbles, 0);
        shooter.hands->input.fire = true;
        EVENTUALLY(pad.rumbles > 0);
        QVERIFY(seated.kart().health < 100);
    }

    void theResetButtonRequestsAReset()
    {
        Seated seated;
        VirtualPad pad;
        pad.tap(SDL_CONTROLLER_BUTTON_Y);
        EVENTUALLY(seated.kart().resetRequestTicks > 0);
    }

    void aButtonIsReboundFromThePad()
    {
        Seated seated;
        VirtualPad pad;
        seated.menus.show(Menus::Controls);
        walkTo(seated, pad, "Throttle");
        pad.tap(SDL_CONTROLLER_BUTTON_A);
        pad.tap(SDL_CONTROLLER_BUTTON_Y);
        EVENTUALLY(labelOf(Settings().get().bindings[Control::Throttle].pad) == "Y");
        pad.tap(SDL_CONTROLLER_BUTTON_B);
        EVENTUALLY(seated.menus.page() == Menus::Options);
    }
};

QTEST_MAIN(GamepadTest)
#include "gamepad_test.moc"
