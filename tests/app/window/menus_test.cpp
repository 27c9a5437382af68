// A player's way through the real window, by keys alone.

#include "app/panels/graph_panel.h"
#include "seated.h"
#include "shell/address.h"
#include "support/checks.h"

#include <QClipboard>
#include <QMenuBar>
#include <QQmlExtensionPlugin>
#include <QTcpServer>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

QStringList chatIn(App& app)
{
    QStringList lines;
    for (const QVariant& line : app.window.view().hud().chat()) {
        lines << line.value<TickerLine*>()->lead() + "|" + line.value<TickerLine*>()->text();
    }
    return lines;
}

void shortenRounds(App& app)
{
    app.director.tuning().set(
        {{*findParameter("rules.round_time"), 10}, {*findParameter("rules.results_time"), 60}});
}

} // namespace

class MenusTest : public QObject {
    Q_OBJECT

private slots:
    void titleToMatchToResultsToRematchAndOnToAnotherArena()
    {
        const Desktop desktop;
        App app(Layout::Play, {.match = {loadArena("stadium")}});
        shortenRounds(app);
        QVERIFY(!app.window.menuBar()->isVisible());
        xdotool("key Return");
        EVENTUALLY(app.isDriving() && standings(app.picture().confirmed).size() == 6);
        QCOMPARE(app.picture().confirmed.round.phase, Phase::Fighting);
        EVENTUALLY(app.window.view().hud().property("showsCard").toBool());

        for (const auto& [card, arena] :
             {std::pair("Rematch", "Stadium"), {"Rooftops", "Rooftops"}}) {
            QTRY_VERIFY_WITH_TIMEOUT(app.menus.page() == Menus::Results &&
                                         app.picture().confirmed.round.phaseTicks > 70,
                                     2 * kPatienceMs);
            app.choose(card, Menus::Playing);
            EVENTUALLY(app.picture().countdown > 0);
            QCOMPARE(app.picture().arena->name, arena);
            QCOMPARE(app.kart().deaths, 0);
        }
        QCOMPARE(app.picture().confirmed.round.number, 2);
        QCOMPARE(app.director.live()->tally().desyncs, 0);
    }

    void aSecondEnterDoesNotCancelJoiningButEscapeOrTheButtonDoes()
    {
        const Desktop desktop;
        QTcpServer mute;
        QVERIFY(mute.listen(QHostAddress::LocalHost));
        App app;
        for (const QList<int>& cancel :
             {QList<int>{Qt::Key_Escape}, {Qt::Key_Up, Qt::Key_Return}}) {
            app.director.play(QUrl(QString("ws://127.0.0.1:%1").arg(mute.serverPort())));
            app.menus.press(Qt::Key_Return, false);
            QCOMPARE(app.menus.page(), Menus::Connecting);
            for (const int key : cancel) {
                app.menus.press(key, false);
            }
            QCOMPARE(app.menus.page(), Menus::Title);
        }
    }

    void aPlayerHasNoDocksUntilAKeyAsksForOne()
    {
        Seated seated;
        QVERIFY(!seated.window.findChild<QDockWidget*>());
        xdotool("key F5");
        EVENTUALLY(seated.window.findChild<QDockWidget*>("Ghost"));
        QVERIFY(seated.window.findChild<QDockWidget*>("Ghost")->isVisible());
        xdotool("key F3");
        EVENTUALLY(seated.window.findChild<GraphPanel*>()->isVisible());
    }

    void hostingWithAPasswordReadyingChattingMutingAndKicking()
    {
        const Desktop desktop;
        App app;
        app.choose("Host for friends", Menus::Setup);
        app.goTo("Password");
        xdotool("type sesame");
        app.goTo("Mode");
        xdotool("key Right");
        app.choose("Open the room", Menus::Playing);
        xdotool("key Escape");
        EVENTUALLY(app.menus.page() == Menus::Paused);
        app.goTo("Copy the address");
        xdotool("key Return key Escape");
        EVENTUALLY(app.menus.page() == Menus::Playing);
        const QUrl address(QApplication::clipboard()->text());
        QCOMPARE(address.host(), "127.0.0.1");

        Visitor stranger(address);
        Visitor pal(address, {}, "sesame");
        EVENTUALLY(stranger.client().standing().needsPassword && pal.isSeated());
        Notes heard;
        pal.client().observe(heard);
        xdotool("key t sleep 0.3 type wasd<b>%1");
        xdotool("key Return");
        EVENTUALLY(!heard.chat.empty() && heard.chat.back().text == "wasd<b>%1");
        pal.client().ask(Say{"hello"});
        EVENTUALLY(chatIn(app).contains("Visitor|hello"));

        xdotool("key Return");
        EVENTUALLY(pal.client().roster().seats[0].ready);
        QCOMPARE(std::pair(app.picture().confirmed.round.phase, app.picture().confirmed.round.mode),
                 std::pair(Phase::WarmUp, Mode::TeamBattle));
        pal.client().ask(Request{Request::Kind::Ready, 1});
        EVENTUALLY(app.picture().countdown > 0);

        xdotool("key Escape");
        EVENTUALLY(app.menus.page() == Menus::Paused);
        app.choose("Players", Menus::Players);
        app.choose("Visitor", Menus::Player);
        xdotool("key Return");
        EVENTUALLY(app.director.muted.contains("Visitor"));
        pal.client().ask(Say{"unheard"});
        EVENTUALLY(heard.chat.back().text == "unheard");
        app.choose("Kick from the room", Menus::Players);
        EVENTUALLY(chatIn(app).contains("|Visitor left."));
        QVERIFY(!chatIn(app).contains("Visitor|unheard"));
        EVENTUALLY(pal.client().standing().explanation == "The host removed you from the room.");
    }

    void friendsPlayOnAfterTheHostLeavesAndThenTheServerGoes()
    {
        Seated seated;
        const QUrl address = seated.director.invitation();
        Visitor pal(address);
        EVENTUALLY(pal.isSeated());
        Visitor stray(address.adjusted(QUrl::RemovePath));
        EVENTUALLY(asText(stray.client().standing().explanation).contains("one room"));
        seated.director.leave();
        QVERIFY(!seated.window.close());
        QCOMPARE(seated.menus.page(), Menus::Quitting);
        EVENTUALLY(pal.client().roster().host == pal.client().replica()->seat());
        pal.player.leave();
        const auto isGone = [&] {
            Visitor late(address);
            return QTest::qWaitFor(
                       [&] { return late.client().standing().status == Status::Ended; }) &&
                   late.client().standing().endReason == EndReason::Unreachable;
        };
        EVENTUALLY(isGone());
    }

    void joiningByCodeWithAPasswordAndFromTheListToWatch()
    {
        const Desktop desktop;
        const RunningServer server;
        Visitor locked(server.address("/new"), {}, "sesame");
        Visitor open(server.address());
        EVENTUALLY(locked.isSeated() && open.isSeated());
        App app;
        app.choose("Join a game", Menus::Join);
        xdotool("type " + asText(locked.client().standing().roomCode).toLower());
        xdotool("key Return");
        EVENTUALLY(app.menus.message() == "A code needs the address of its server too.");
        app.goTo("Server");
        xdotool("type " + server.address().authority());
        app.choose("Join the room", Menus::Password);
        xdotool("type sesame");
        xdotool("key Return");
        EVENTUALLY(app.isDriving());

        xdotool("key Escape");
        EVENTUALLY(app.menus.page() == Menus::Paused);
        app.choose("Leave the match", Menus::Title);
        app.choose("Join a game", Menus::Join);
        app.goTo("Join to");
        xdotool("key Right");
        app.choose("Free-for-all · Stadium", Menus::Playing);
        EVENTUALLY(app.picture().followedKart());
        QCOMPARE(app.kart().state, KartState::Empty);
        const Seat first = app.picture().followed;
        xdotool("key d");
        EVENTUALLY(app.picture().followed != first);
    }

    void roomsAreFoundAsPeoplePasteAndTypeThem()
    {
        QCOMPARE(parseRoomAddress("example:1", " abc-234\n").toString(),
                 "ws://example:1/room/ABC234");
        QCOMPARE(parseRoomAddress("", "[::1]:9/room/ABC234 ").toString(),
                 "ws://[::1]:9/room/ABC234");
        QCOMPARE(parseRoomAddress("ws://example/room/ABC234", "").toString(),
                 "ws://example:7460/room/ABC234");
        VERIFY_CONTAINS(complaintOf([] { parseRoomAddress("example", "ABC23"); }), "six letters");
    }

    void settingsKeysAndDocksAreThereOnTheNextRun()
    {
        const Desktop desktop;
        {
            App app;
            app.goTo("Name");
            xdotool("type Ann,=%1");
            app.goTo("Colour");
            xdotool("key Left");
            app.choose("Settings", Menus::Options);
            xdotool("key Left Left");
            app.choose("Controls", Menus::Controls);
            app.goTo("Fire");
            xdotool("key Return key w");
            EVENTUALLY(app.settings.get().bindings != Bindings());
            xdotool("key F2");
            EVENTUALLY(app.window.findChild<QDockWidget*>("Tyres")->isVisible());
            app.window.findChild<QDockWidget*>("Tyres")->close();
        }
        QCOMPARE(Settings().get().name, "Ann,=%1");
        QCOMPARE(Settings().get().quality,
                 Quality::Auto); // the test's own choice was for its run only
        App app(Layout::Tune);
        QCOMPARE(app.settings.get().volume, 50);
        QVERIFY(!app.window.findChild<QDockWidget*>("Tyres")->isVisible());
        QVERIFY(app.window.findChild<QDockWidget*>("Telemetry")->isVisible());
        app.director.play();
        EVENTUALLY(app.isDriving());
        QCOMPARE(app.picture().roster.seats[0].colour, kColourCount - 1);
        xdotool("key w keydown space"); // the two have changed places
        EVENTUALLY(app.kart().input.firePresses == 1 && app.holds(kFullThrottle));
        xdotool("keyup space");
    }

    void nonsenseInTheSettingsFileGivesTheStandardValues()
    {
        const Desktop desktop;
        for (const char* name : {"player/colour", "sound/volume", "view/quality", "match/mode",
                                 "controls/fire_key", "controls/fire_pad"}) {
            QSettings().setValue(name, "9999");
        }
        const Preferences read = Settings().get();
        QCOMPARE(std::tuple(read.colour, read.volume, read.quality, read.mode),
                 std::tuple(0, 70, Quality::Auto, Mode::FreeForAll));
        QVERIFY(read.bindings == Bindings());
    }

    void fullScreenComesAndGoes()
    {
        Seated seated;
        xdotool("key F11");
        EVENTUALLY(seated.window.view().size() == seated.window.screen()->size());
        QVERIFY(Settings().get().fullScreen);
        xdotool("key F11");
        EVENTUALLY(seated.window.view().size() == QSize(640, 360));
    }
};

QTEST_MAIN(MenusTest)
#include "menus_test.moc"
