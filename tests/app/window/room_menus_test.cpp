// The menus that change a running room: its mode and arena, its bans, and the queue for a kart.

#include "seated.h"
#include "support/served.h"

#include <QQmlExtensionPlugin>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

struct WelcomeCounter : ClientObserver {
    void onSeated(const std::shared_ptr<const Arena>& /*arena*/, Seat /*seat*/) override
    {
        ++count;
    }

    int count = 0;
};

void openPauseMenu(const App& app)
{
    xdotool("key Escape");
    EVENTUALLY(app.menus.page() == Menus::Paused);
}

void pressRight(const App& app, const QString& label)
{
    app.goTo(label);
    const QString previousValue = app.getRowValue(label);
    xdotool("key Right");
    EVENTUALLY(app.getRowValue(label) != previousValue);
}

} // namespace

class RoomMenusTest : public QObject {
    Q_OBJECT

private slots:
    void modeAndArenaChangeOnceAndOnlyOnApply()
    {
        Seated host;
        WelcomeCounter welcomes;
        Visitor guest(host.director.invitation());
        EVENTUALLY(guest.isSeated());
        guest.client().observe(welcomes);

        openPauseMenu(host);
        host.choose("Set up the room", Menus::RoomSetup);
        const QString initialMode = host.getRowValue("Mode");
        const QString initialArena = host.getRowValue("Arena");
        pressRight(host, "Mode");
        pressRight(host, "Arena");
        host.choose("Back", Menus::Paused);
        host.choose("Set up the room", Menus::RoomSetup);
        QCOMPARE(host.getRowValue("Mode"), initialMode);
        QCOMPARE(host.getRowValue("Arena"), initialArena);

        for (const char* label : {"Mode", "Mode", "Arena", "Arena"}) {
            pressRight(host, label);
        }
        const QString expectedArena = host.getRowValue("Arena");
        const auto getGuestTick = [&] { return guest.client().replica()->confirmed().tick; };
        const Tick choiceTick = getGuestTick();
        EVENTUALLY(getGuestTick() - choiceTick > kTickRate);
        QCOMPARE(welcomes.count, 0);

        host.choose("Apply", Menus::Playing);
        EVENTUALLY(host.picture().live && asText(host.picture().arena->name) == expectedArena);
        QCOMPARE(host.picture().confirmed.round.mode, Mode(2));
        EVENTUALLY(welcomes.count > 0 && guest.isSeated());
        const Tick changeTick = getGuestTick();
        EVENTUALLY(guest.isSeated() && getGuestTick() - changeTick > kTickRate);
        QCOMPARE(welcomes.count, 1);
    }

    void theHostSeesABanAndCanLiftIt()
    {
        const Desktop desktop;
        const RunningServer server({"--trusted-proxies", "127.0.0.1"});
        App host;
        host.director.play(server.address("/new"));
        EVENTUALLY(host.isDriving());
        const QUrl room = host.director.invitation();
        const Hello hello{.name = "<b>Pest"};
        const QByteArray forwardedFor = "192.0.2.1";
        BareClient pest(room, hello, forwardedFor);
        QVERIFY(pest.settled().welcome);
        QTimer keepAlive;
        keepAlive.callOnTimeout([&] { pest.send(Probe{}); });
        keepAlive.start(200);

        openPauseMenu(host);
        host.choose("Players", Menus::Players);
        host.choose("<b>Pest", Menus::Player);
        host.choose("Kick from the room", Menus::Players);
        EVENTUALLY(host.getRowValue("Unban <b>Pest") == "banned");
        QVERIFY(BareClient(room, hello, forwardedFor).settled().farewell);

        host.choose("Unban <b>Pest", Menus::Players);
        EVENTUALLY(!host.findRow("Unban <b>Pest"));
        QCOMPARE(BareClient(room, hello, forwardedFor).settled().complaint(), "");
    }

    void aSpectatorSeesTheQueueAndCanLeaveIt()
    {
        const Desktop desktop;
        const RunningServer server;
        Visitor host(server.address("/new"),
                     {.karts = 2, .fillTo = 0, .warmUp = true, .spectators = true});
        EVENTUALLY(host.isSeated());
        Visitor guest(server.address(host.roomPath()));
        EVENTUALLY(guest.isSeated());
        App app;
        app.director.enter({.address = server.address(host.roomPath()), .watch = true});
        EVENTUALLY(app.menus.page() == Menus::Playing);
        const auto getQueueRank = [&] {
            return app.picture().roster.seats.at(app.picture().own).queueRank;
        };

        openPauseMenu(app);
        app.choose("Take a kart", Menus::Playing);
        EVENTUALLY(getQueueRank() == 1);
        openPauseMenu(app);
        QCOMPARE(app.getRowValue("Leave the queue"), "no. 1 for a kart");
        app.choose("Leave the queue", Menus::Paused);
        EVENTUALLY(getQueueRank() == 0 && app.findRow("Take a kart"));

        app.choose("Take a kart", Menus::Playing);
        EVENTUALLY(getQueueRank() == 1);
        guest.player.leave();
        EVENTUALLY(app.isDriving());
    }
};

QTEST_MAIN(RoomMenusTest)
#include "room_menus_test.moc"
