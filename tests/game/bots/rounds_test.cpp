#include "bot_match.h"
#include "shell/files.h"
#include "shell/report_output.h"
#include "sim/modes/modes.h"
#include "sim/rules.h"
#include "support/checks.h"
#include "support/party.h"
#include "trace/lab_match.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace kb;

Q_DECLARE_METATYPE(Mode)

namespace {

double figureOf(const Report& report, const char* key)
{
    return QJsonDocument::fromJson(toJson(report))[key].toDouble(std::nan(""));
}

void verifyWonOnScore(const Report& report)
{
    QCOMPARE(figureOf(report, "rounds_won_on_score"), 1.0);
    QCOMPARE(figureOf(report, "escapes"), 0.0);
    VERIFY_WITHIN(figureOf(report, "longest_stuck_s"), 0, 3);
}

// Of 50 duels to the last life, with the arenas and the seats taken in turn.
int duelsWon(Skill skill, Skill rival)
{
    static const auto kArenas =
        std::array{loadArena("stadium"), loadArena("canyon"), loadArena("rooftops")};
    int wins = 0;
    for (uint32_t seed = 0; seed < 50; ++seed) {
        const auto seat = Seat(seed % 2);
        std::vector skills(2, rival);
        skills[seat] = skill;
        BotMatch match(kArenas[seed % kArenas.size()], skills, 0, seed);
        match.start(Mode::LastKart);
        match.playUntil(240, Event::Kind::RoundOver);
        wins += int(leaderOf(match.world).seat == seat);
    }
    return wins;
}

} // namespace

class RoundsTest : public QObject {
    Q_OBJECT

private slots:
    void botsOnClientsWinARoundOnScore_data()
    {
        QTest::addColumn<QString>("arena");
        QTest::addColumn<Mode>("mode");
        for (const char* arena : {"stadium", "rooftops", "canyon"}) {
            for (size_t mode = 0; mode < kModes.size(); ++mode) {
                QTest::addRow("%s %s", arena, std::string(kModes[mode]->key).c_str())
                    << QString(arena) << Mode(mode);
            }
        }
    }

    void botsOnClientsWinARoundOnScore()
    {
        QFETCH(QString, arena);
        QFETCH(Mode, mode);
        LabMatch match({.arena = loadArena(arena), .mode = mode, .link = linkNamed("home")});
        while (figureOf(match.report(), "rounds_finished") == 0) {
            match.play(5s);
        }
        verifyWonOnScore(match.report());
        QCOMPARE(figureOf(match.report(), "desyncs"), 0.0);
    }

    void botsOnTheServerWinARoundOnScore_data()
    {
        QTest::addColumn<QString>("arena");
        QTest::addColumn<Mode>("mode");
        QTest::newRow("ffa") << "stadium" << Mode::FreeForAll;
        QTest::newRow("teams") << "canyon" << Mode::TeamBattle;
        QTest::newRow("last") << "canyon" << Mode::LastKart;
        QTest::newRow("ctf") << "rooftops" << Mode::CaptureTheFlag;
    }

    void botsOnTheServerWinARoundOnScore()
    {
        QFETCH(QString, arena);
        QFETCH(Mode, mode);
        const auto loaded = loadArena(arena);
        Party party(loaded->source, {.mode = mode, .spectators = true});
        party.next.watch = true;
        party.join("lan", {});
        Referee referee;
        referee.beginEpoch(loaded);
        const Room& room = party.room();
        party.network.afterServerTick = [&] {
            referee.noteServerTick(room.world(), room.lastEvents(), room.tuning());
        };
        while (room.world().round.number == 0) {
            party.run(1s);
        }
        QCOMPARE(standings(room.world()).size(), 6U);
        verifyWonOnScore(referee.report());
    }

    void eachLevelBeatsTheOneBelow()
    {
        VERIFY_WITHIN(duelsWon(Skill::Hard, Skill::Easy), 40, 50);
        VERIFY_WITHIN(duelsWon(Skill::Hard, Skill::Normal), 33, 50);
        VERIFY_WITHIN(duelsWon(Skill::Normal, Skill::Easy), 33, 50);
    }

    void onTheRooftopsBotsArePushedOffFarMoreOftenThanTheyDriveOff()
    {
        BotMatch match(loadArena("rooftops"), std::vector(kUsualMostKarts, Skill::Normal));
        match.start(Mode::FreeForAll);
        match.world.round.phase = Phase::WarmUp;
        match.play(1000);
        const auto pushed = std::ranges::count_if(match.events, [](const Event& event) {
            return event.kind == Event::Kind::Elimination && event.weapon == Weapon::Fall &&
                   event.seat != NoSeat;
        });
        QVERIFY(pushed >= 4);
        VERIFY_WITHIN(match.count(Event::Kind::Fall) - pushed, 0, pushed / 4);
    }

    void botsFightOnWideOpenGroundAndWithoutItems()
    {
        for (const auto& arena :
             {loadArena("proving-ground"), readArena(flatArena(), "a.toml"), loadArena("canyon")}) {
            BotMatch match(arena, std::vector(4, Skill::Normal));
            match.world.round.items = 0;
            match.start(Mode::LastKart);
            QVERIFY(match.playUntil(200, Event::Kind::RoundOver));
            QCOMPARE(match.escapes, 0);
        }
    }
};

QTEST_APPLESS_MAIN(RoundsTest)
#include "rounds_test.moc"
