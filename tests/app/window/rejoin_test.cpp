// Getting back into a room after the app was killed, and after its host left it.

#include "seated.h"
#include "support/served.h"
#include "wire/player_key.h"

#include <QDirIterator>
#include <QQmlExtensionPlugin>

Q_IMPORT_QML_PLUGIN(KartBattlePlugin)

using namespace kb;

namespace {

QFileInfoList listSlotFiles(const Desktop& desktop)
{
    return QDir(desktop.folder.filePath("kartbattle/kartbattle/slots"))
        .entryInfoList({"*.json"}, QDir::Files);
}

QString getCurrentLabel(const App& app)
{
    return app.menus.current() ? app.menus.current()->look.label : QString();
}

// A room with one player, and another app process that has joined it as the second.
struct RoomFixture {
    RoomFixture()
    {
        EVENTUALLY(host.isSeated());
        process.emplace("kartbattle", QStringList{getAddress().toString(), "--name", "Ann",
                                                  "--size", "480x270", "--quality", "low"});
        EVENTUALLY(listSlotFiles(desktop).size() == 1 && countSlots(Roster::Driver::Person) == 2);
    }

    void killProcess()
    {
        process->kill();
        process.reset();
        EVENTUALLY(countSlots(Roster::Driver::Dropped) == 1);
    }

    QUrl getAddress() { return server.address(host.roomPath()); }
    QString getRejoinLabel() { return "Rejoin room " + asText(host.client().standing().roomCode); }
    int countSlots(Roster::Driver driver)
    {
        return int(
            std::ranges::count(host.client().roster().seats, driver, &Roster::Entry::driver));
    }

    Desktop desktop;
    RunningServer server{{"--grace", "120"}};
    Visitor host{server.address("/new"), {6, 0, flatArena()}};
    std::optional<Program> process;
};

} // namespace

class RejoinTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledAppGetsItsSlotBack_data()
    {
        QTest::addColumn<bool>("isByAddress");
        QTest::newRow("title screen") << false;
        QTest::newRow("address") << true;
    }

    void aKilledAppGetsItsSlotBack()
    {
        QFETCH(bool, isByAddress);
        RoomFixture room;
        QVERIFY(!QTest::currentTestFailed());
        constexpr QFile::Permissions kGroupAndOthers(0x77);
        const QFileInfo file = listSlotFiles(room.desktop).at(0);
        QCOMPARE(file.permissions() & kGroupAndOthers, QFile::Permissions());
        room.killProcess();

        App app;
        QCOMPARE(getCurrentLabel(app), room.getRejoinLabel());
        if (isByAddress) {
            app.director.play(room.server.address(room.host.roomPath().toLower() + "/"));
        } else {
            xdotool("key Return");
        }
        EVENTUALLY(app.isDriving());
        QCOMPARE(app.picture().nameOf(app.picture().own), "Ann");
        EVENTUALLY(room.countSlots(Roster::Driver::Person) == 2);
        QCOMPARE(room.countSlots(Roster::Driver::Dropped), 0);
        QCOMPARE(listSlotFiles(room.desktop).size(), 1);

        app.director.leave();
        QCOMPARE(listSlotFiles(room.desktop).size(), 0);
        QCOMPARE(getCurrentLabel(app), "Play");
    }

    void aRunningAppKeepsItsSlotAndQuittingRemovesIt()
    {
        RoomFixture room;
        {
            App app;
            QCOMPARE(getCurrentLabel(app), "Play");
            app.director.play(room.getAddress());
            EVENTUALLY(room.countSlots(Roster::Driver::Person) == 3);
            EVENTUALLY(listSlotFiles(room.desktop).size() == 2);
        }
        QCOMPARE(listSlotFiles(room.desktop).size(), 1);
        room.process.reset();
        QCOMPARE(listSlotFiles(room.desktop).size(), 0);
    }

    void aLostSlotIsReportedWithAnOfferToJoin()
    {
        RoomFixture room;
        room.killProcess();
        room.host.client().ask(Request{
            Request::Kind::Kick, computePlayerKey(room.host.client().roster().seats[1].name)});
        EVENTUALLY(room.countSlots(Roster::Driver::Dropped) == 0);

        App app;
        app.choose(room.getRejoinLabel(), Menus::SlotLost);
        VERIFY_CONTAINS(app.menus.message(), "no longer kept");
        app.choose("Join as a new player", Menus::Playing);
        EVENTUALLY(room.countSlots(Roster::Driver::Person) == 2);
        QCOMPARE(listSlotFiles(room.desktop).size(), 1);
    }

    void aSlotFileExpiresUnlessItIsSavedAgain()
    {
        const Desktop desktop;
        const SavedSlot slot{.roomAddress = QUrl("ws://127.0.0.1:1/room/ABC234"),
                             .token = {1, 2, 3, 0xffffffff},
                             .reconnectTimeout = 60s};
        const auto setAge = [&](int seconds) {
            QFile file(listSlotFiles(desktop).at(0).filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(-seconds),
                                     QFile::FileModificationTime));
        };
        SlotStore store;
        store.save(slot);
        setAge(62);
        store.save(slot);
        store.release();
        QVERIFY(store.findOrphan({}).value().slot == slot);

        setAge(62);
        writeFile(listSlotFiles(desktop).at(0).dir().filePath("malformed.json"), "{\"token\": 1");
        QVERIFY(!store.findOrphan({}));
        QCOMPARE(listSlotFiles(desktop).size(), 0);
    }

    void aSlotMatchesOnlyItsOwnRoomOrItsQuickPlayAddress()
    {
        SavedSlot slot{QUrl("ws://127.0.0.1:1/room/ABC234"), QUrl("ws://127.0.0.1:1")};
        QVERIFY(slot.matchesAddress(QUrl("ws://127.0.0.1:1/")));
        for (const char* address :
             {"", "ws://127.0.0.1:1/new", "ws://127.0.0.1:1/room/ABC235",
              "ws://127.0.0.1:2/room/ABC234", "wss://127.0.0.1:1/room/ABC234"}) {
            QVERIFY2(!slot.matchesAddress(QUrl(address)), address);
        }
        slot.requestedAddress = slot.roomAddress;
        QVERIFY(!slot.matchesAddress(QUrl("ws://127.0.0.1:1/")));
    }

    void aHostWhoLeftCanReturn_data()
    {
        QTest::addColumn<bool>("isLocal");
        QTest::newRow("local server") << true;
        QTest::newRow("separate server") << false;
    }

    void aHostWhoLeftCanReturn()
    {
        QFETCH(bool, isLocal);
        const Desktop desktop;
        const RunningServer server;
        App app;
        app.director.enter({.address = isLocal ? QUrl() : server.address("/new"),
                            .room = {.fillTo = 0, .arena = flatArena(), .warmUp = true},
                            .password = "sesame"});
        EVENTUALLY(app.isDriving());
        const QUrl address = app.director.invitation();
        Visitor guest(address, {}, "sesame");
        EVENTUALLY(guest.isSeated() && app.director.live()->countOtherPlayers() == 1);
        const QString label = "Return to room " + asText(guest.client().standing().roomCode);

        for (int visit = 0; visit < 2; ++visit) { // on the second it has lost the host's role
            xdotool("key Escape");
            EVENTUALLY(app.menus.page() == Menus::Paused);
            app.choose("Leave the match", Menus::Title);
            QCOMPARE(getCurrentLabel(app), label);
            app.choose(label, Menus::Playing);
            EVENTUALLY(app.isDriving());
            QCOMPARE(app.director.invitation(), address);
            QCOMPARE(app.director.hostsOthers(), isLocal);
        }
        QDirIterator files(desktop.folder.path(), QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            QVERIFY(!readFile(files.next(), 1 << 20).contains("sesame"));
        }

        app.director.play(); // a match alone in between must not discard the offer
        EVENTUALLY(app.menus.page() == Menus::Playing);
        app.director.leave();
        QVERIFY(app.findRow(label));
        guest.player.leave();
        if (!isLocal) { // only an attempt can tell that a remote room has ended
            EVENTUALLY(metricAt(server.address(), "kartbattle_rooms") == 0);
            app.choose(label, Menus::Ended);
            app.choose("Back", Menus::Title);
        }
        EVENTUALLY(!app.findRow(label));
    }
};

QTEST_MAIN(RejoinTest)
#include "rejoin_test.moc"
