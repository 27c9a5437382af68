#include "bot_match.h"
#include "shell/files.h"
#include "support/checks.h"

#include <thread>

using namespace kb;

namespace {

std::string pickupAt(const char* place)
{
    return std::string("[[pickup]]\nitem = 'shield'\nat = ") + place + "\n";
}

std::string islands()
{
    return "fall_height = -9\n[[spawn]]\nat = [0, 0, 30]\n" + boxAt({0, -1, 20}, {30, 1, 40}) +
           boxAt({0, -1, -32}, {30, 1, 50}) + pickupAt("[0, 0, -35]");
}

// Too many large faces to draw even in the coarsest cells.
std::string arenaWithNoMesh()
{
    return flatArena() +
           "[[box]]\nat = [0, -3, 0]\nsize = [900, 1, 900]\nrepeat = 64\nstep = [0, -0.1, 0]\n"
           "copies = 2\n";
}

bool fetches(BotMatch& match, float seconds)
{
    const Place& point = match.arena->spawnPoints[0];
    match.place(0, point.ground, point.heading);
    return match.playUntil(seconds, Event::Kind::Pickup) && match.count(Event::Kind::Fall) == 0 &&
           match.count(Event::Kind::Rescue) == 0;
}

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private slots:
    void aBotFindsItsWayOutOfADeadEnd()
    {
        BotMatch match(readArena("[[spawn]]\nat = [0, 0, 10]\n" + boxAt({0, -1, 0}, {80, 1, 80}) +
                                     boxAt({}, {30, 3, 1}) + boxAt({15, 0, 10}, {1, 3, 20}) +
                                     boxAt({-15, 0, 10}, {1, 3, 20}) + pickupAt("[0, 0, -6]"),
                                 "a.toml"),
                       {Skill::Normal});
        QVERIFY(fetches(match, 10));
    }

    void everyLevelJumpsAGapFromARamp()
    {
        const auto arena =
            readArena(islands() + boxAt({6, 0, 3}, {7, 1.5F, 6}, 0, "ramp"), "a.toml");
        for (const Skill skill : {Skill::Easy, Skill::Normal, Skill::Hard}) {
            BotMatch match(arena, {skill});
            QVERIFY(fetches(match, 7));
        }
    }

    void aBotKeepsOffAGapThatItCannotCross()
    {
        BotMatch noRamp(readArena(islands(), "a.toml"), {Skill::Hard});
        BotMatch tooHeavy(
            readArena(islands() + boxAt({6, 0, 3}, {7, 1.5F, 6}, 0, "ramp"), "a.toml"),
            {Skill::Hard});
        tooHeavy.tuning["air.gravity"] = 40;
        for (BotMatch* match : {&noRamp, &tooHeavy}) {
            QVERIFY(!fetches(*match, 30));
            QCOMPARE(match->count(Event::Kind::Fall), 0);
        }
    }

    void aBotDropsOffALedge()
    {
        BotMatch match(readArena("[[spawn]]\nat = [0, 4, 0]\n" + boxAt({0, -1, 0}, {90, 1, 90}) +
                                     boxAt({}, {20, 4, 20}) + pickupAt("[0, 0, 30]"),
                                 "a.toml"),
                       {Skill::Normal});
        QVERIFY(fetches(match, 7));
    }

    void aBotBacksOutOfANarrowAlley()
    {
        BotMatch match(readArena("[[spawn]]\nat = [0, 0, 1.5]\n" + boxAt({0, -1, 0}, {80, 1, 80}) +
                                     boxAt({}, {5, 3, 1}) + boxAt({1.9F, 0, 3}, {1, 3, 6}) +
                                     boxAt({-1.9F, 0, 3}, {1, 3, 6}) + pickupAt("[0, 0, -10]"),
                                 "a.toml"),
                       {Skill::Normal});
        QVERIFY(fetches(match, 10));
    }

    void everyPadAndBaseOfABattleArenaCanBeReachedFromEverySpawnPoint()
    {
        for (const char* name : {"stadium", "rooftops", "canyon", "harbour"}) {
            const auto arena = loadArena(name);
            const Navigator navigator(*navMeshOf(*arena));
            std::vector<Vec3> places(arena->bases.begin(), arena->bases.end());
            for (const Pad& pad : arena->pads) {
                places.push_back(pad.ground);
            }
            for (const Vec3 place : places) {
                const Spot end = navigator.locate(place).value();
                VERIFY_WITHIN(length(level(end.point - place)), 0, 1);
                for (const Place& point : arena->spawnPoints) {
                    QVERIFY(navigator.route(navigator.locate(point.ground).value(), end, false)
                                .arrives);
                }
            }
        }
    }

    void botsKnowEveryJumpOfTheBattleArenas()
    {
        for (const auto& [name, jumps] :
             {std::pair("stadium", 2), {"rooftops", 6}, {"canyon", 2}, {"harbour", 4}}) {
            const auto arena = loadArena(name);
            QCOMPARE(std::ranges::count(navMeshOf(*arena)->leaps(), true, &Leap::isJump), jumps);
        }
    }

    void threadsShareOneMeshWhichGoesWithItsArena()
    {
        auto arena = loadArena("canyon");
        std::weak_ptr<const NavMesh> first;
        std::thread other([&] { first = navMeshOf(*arena); });
        const std::weak_ptr<const NavMesh> second = navMeshOf(*arena);
        other.join();
        QVERIFY(first.lock() && first.lock() == second.lock());

        BotMatch match(std::exchange(arena, nullptr), {Skill::Normal});
        match.start(Mode::FreeForAll);
        match.play(1);
        match.arena.reset();
        QVERIFY(first.expired());
    }

    void aBotDrivesOnWhenItsArenaIsReplaced()
    {
        BotMatch match(loadArena("rooftops"), {Skill::Normal});
        match.start(Mode::FreeForAll);
        match.play(2);
        match.arena.reset();
        match.arena = readArena(flatArena() + pickupAt("[20, 0, 0]"), "a.toml");
        match.world = makeWorld(*match.arena, 1, 1);
        QVERIFY(fetches(match, 5));
    }

    void aLargerOrMoreIntricateArenaGetsCoarserCells()
    {
        const auto cellOf = [](const std::string& text) {
            return navMeshOf(*readArena(text, "a.toml"))->cell();
        };
        const std::string yard = "[[spawn]]\nat = [0, 0, 0]\n" + boxAt({0, -1, 0}, {150, 1, 150});
        QCOMPARE(cellOf(yard), 0.5F);
        VERIFY_WITHIN(cellOf(flatArena()), 2, 4);
        std::string forest = yard;
        for (int row = -70; row <= 70; row += 5) {
            forest +=
                boxAt({-72, 0, float(row)}, {0.4F, 3, 0.4F}) + "repeat = 29\nstep = [5, 0, 0]\n";
        }
        VERIFY_WITHIN(cellOf(forest), 1, 8);
    }

    void withNoMeshABotGoesByFeel()
    {
        BotMatch match(
            readArena(arenaWithNoMesh() + boxAt({}, {8, 3, 2}) + pickupAt("[0, 0, -15]"), "a.toml"),
            {Skill::Normal});
        QVERIFY(!navMeshOf(*match.arena)->detour());
        QVERIFY(fetches(match, 8));
    }
};

QTEST_APPLESS_MAIN(NavigationTest)
#include "navigation_test.moc"
