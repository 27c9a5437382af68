// The HUD's properties for a simulated match, without a window.

#include "app/hud/hud.h"
#include "sim/harm.h"
#include "support/checks.h"
#include "support/sandbox.h"

using namespace kb;

namespace {

struct HudFixture : Sandbox {
    explicit HudFixture(Mode mode, const std::vector<std::string>& names)
        : Sandbox(flatArena(200), int(names.size()) + 1)
    {
        world.round.mode = mode;
        tuning["rules.protection_time"] = 0;
        picture.arena = arena;
        picture.live = true;
        picture.own = picture.followed = FirstSeat;
        picture.roster.seats.resize(world.karts.size());
        for (size_t slot = 0; slot < names.size(); ++slot) {
            addPlayer(Seat(slot), names[slot]);
        }
        advance(0.1F);
    }

    void addPlayer(Seat slot, const std::string& name)
    {
        picture.roster.seats[slot] = {.driver = Roster::Driver::Person, .name = name};
        commands.push_back({Command::Kind::Join, slot});
    }

    void removePlayer(Seat slot)
    {
        picture.roster.seats[slot] = {};
        commands.push_back({Command::Kind::Leave, slot});
    }

    void eliminateKart(int victim, int attacker)
    {
        BroadPhase karts(world);
        hurt({world, *arena, tuning, events, karts}, Seat(victim), {Seat(attacker)}, 1000, {});
    }

    void advance(float seconds)
    {
        run(seconds);
        picture.confirmed = world;
        picture.tuning = tuning;
        picture.elapsed = Time(seconds);
        picture.frame.karts.resize(world.karts.size());
        for (size_t slot = 0; slot < world.karts.size(); ++slot) {
            picture.frame.karts[slot].state = world.karts[slot];
        }
        showIn(hud);
    }

    void showIn(Hud& target) const
    {
        target.show(picture, {.controls = QString("W S A D Shift Space E Q R").split(' ')},
                    {viewpoint, 1});
    }

    QString getText(const char* property) const { return hud.property(property).toString(); }

    Viewpoint viewpoint;
    Picture picture;
    Hud hud;
};

// "RANK NAME SCORE" for each row, with a star on the highlighted one.
QStringList listRows(Hud& hud)
{
    QStringList rows(hud.property("racerCount").toInt());
    for (const QVariant& each : hud.racers()) {
        const auto* racer = each.value<Racer*>();
        if (const int index = racer->property("rank").toInt(); index >= 0) {
            rows[index] =
                QString("%1 %2 %3%4")
                    .arg(racer->property("place").toString(), racer->property("name").toString(),
                         racer->property("score").toString(),
                         racer->property("own").toBool() ? "*" : "");
        }
    }
    return rows;
}

} // namespace

class HudTest : public QObject {
    Q_OBJECT

private slots:
    void theResultsSurviveALeaverAndItsReplacement()
    {
        HudFixture match(Mode::FreeForAll, {"Ann", "Bob", "Cy"});
        match.tuning["rules.knockouts"] = 1;
        match.eliminateKart(2, 1);
        match.advance(0.1F);
        const QStringList expectedRows{"1 Bob 1", "2 Ann 0*", "3 Cy 0"};
        QCOMPARE(listRows(match.hud), expectedRows);

        match.removePlayer(Seat(1));
        match.advance(0.1F);
        QCOMPARE(listRows(match.hud), expectedRows);
        match.addPlayer(Seat(1), "Dee");
        match.addPlayer(Seat(3), "Eve");
        match.advance(0.1F);
        QCOMPARE(listRows(match.hud), expectedRows);
        QCOMPARE(match.getText("headline"), "Bob wins");

        // The winner's replacement is not told that they won.
        Hud joinerHud;
        match.picture.own = match.picture.followed = Seat(1);
        match.showIn(joinerHud);
        QCOMPARE(joinerHud.property("headline").toString(), "Former player wins");
        QCOMPARE(listRows(joinerHud), QStringList({"1 Former player 1", "2 Ann 0", "3 Cy 0"}));

        match.advance(12);
        QCOMPARE(listRows(match.hud), QStringList({"1 Ann 0", "1 Dee 0*", "1 Cy 0", "1 Eve 0"}));
    }

    void aDrawSharesTheRankAndHighlightsTheEliminatedViewer()
    {
        HudFixture match(Mode::LastKart, {"Ann", "Bob", "Cy"});
        for (int slot = 0; slot < 3; ++slot) {
            match.kart(slot).score = 1;
        }
        match.eliminateKart(0, 1);
        match.advance(3);
        match.picture.followed = Seat(1);
        match.eliminateKart(1, 2);
        match.eliminateKart(2, 1);
        match.advance(0.1F);
        QCOMPARE(match.getText("headline"), "A draw");
        QCOMPARE(listRows(match.hud), QStringList({"1 Bob 0", "1 Cy 0", "3 Ann 0*"}));
    }

    void aForfeitIsNamed()
    {
        for (const auto& [mode, expected] : {std::pair(Mode::FreeForAll, "You win by forfeit!"),
                                             {Mode::TeamBattle, "Orange wins by forfeit"}}) {
            HudFixture match(mode, {"Ann", "Bob"});
            match.removePlayer(Seat(1));
            match.advance(0.1F);
            QCOMPARE(match.getText("headline"), expected);
        }
    }

    void theAdviceSaysWhatAResetIsWaitingFor()
    {
        HudFixture match(Mode::FreeForAll, {"Ann", "Bob"});
        match.inputs[0] = {.throttle = Input::kFullThrottle, .resetPresses = 1};
        match.advance(0.3F);
        QCOMPARE(match.getText("advice"), "Stop to reset, or drive on to cancel");
        match.kart().motion.velocity = {};
        match.inputs[0] = {.fire = true, .resetPresses = 1};
        match.advance(0.1F);
        QCOMPARE(match.getText("advice"), "Reset waits: hold your fire");
        match.inputs[0].fire = false;
        match.advance(0.5F);
        QCOMPARE(match.getText("advice"), "Reset in 2");
        match.kart(1).motion.position = Fixed3::from(match.kart().position() + Vec3{20, 0, 0});
        match.advance(0.1F);
        QCOMPARE(match.getText("advice"), "Enemy in sight  ·  reset in 8");
        match.advance(8);
        QCOMPARE(match.getText("advice"), "");
    }

    void aTrappedPlayerIsToldTheResetKey()
    {
        HudFixture match(Mode::FreeForAll, {"Ann"});
        match.inputs[0] = kFullThrottle;
        const Motion trapped = match.kart().motion;
        for (int second = 0; second < 7; ++second) {
            QCOMPARE(match.getText("advice"), "");
            match.kart().motion = trapped;
            match.advance(0.9F);
        }
        QCOMPARE(match.getText("advice"), "Stuck? R resets your kart");
    }

    void theWarmUpClockCountsDownToTheDeadline()
    {
        HudFixture match(Mode::FreeForAll, {"Ann", "Bob"});
        match.world.round.phase = Phase::WarmUp;
        match.advance(1);
        QCOMPARE(match.getText("clock"), "Warm-up");
        match.picture.roster.warmUpDeadline = match.world.tick + 30 * kTickRate;
        match.advance(5);
        QCOMPARE(match.getText("clock"), "Starts in 0:25");
        match.advance(26);
        QCOMPARE(match.getText("clock"), "Starts in 0:00");
    }

    void aQueuedSpectatorSeesTheirRank()
    {
        HudFixture match(Mode::FreeForAll, {"Ann", "Bob"});
        match.picture.own = Seat(2);
        match.picture.roster.seats[2] = {
            .driver = Roster::Driver::Person, .name = "Cy", .watching = true, .queueRank = 2};
        match.advance(0.1F);
        QVERIFY(match.getText("advice").startsWith("Number 2 in the queue for a kart"));
        match.picture.roster.seats[2].queueRank = 0;
        match.advance(0.1F);
        QVERIFY(match.getText("advice").startsWith("Watching Ann"));
    }
};

QTEST_MAIN(HudTest)
#include "hud_test.moc"
