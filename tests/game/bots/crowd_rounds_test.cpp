#include "bot_match.h"
#include "net/room/names.h"
#include "shell/files.h"
#include "sim/modes/modes.h"
#include "support/checks.h"

#include <set>

using namespace kb;

Q_DECLARE_METATYPE(Mode)

namespace {

// What a round was like for its karts, looked at once a second.
struct Watch {
    void look(const World& world)
    {
        for (Seat seat{}; seat < world.endSeat(); ++seat) {
            const Kart& kart = world.karts[seat];
            const bool isStill =
                distance(std::exchange(places[seat], kart.position()), kart.position()) < 1;
            stillSeconds[seat] = kart.onTrack() && isStill ? stillSeconds[seat] + 1 : 0;
            waitSeconds[seat] = kart.state == KartState::Waiting ? waitSeconds[seat] + 1 : 0;
            longestStill = std::max(longestStill, stillSeconds[seat]);
            longestWait = std::max(longestWait, waitSeconds[seat]);
            if (kart.onTrack()) {
                neighbours.push_back(std::ranges::count_if(world.karts, [&](const Kart& other) {
                    return &other != &kart && other.onTrack() &&
                           distance(other.position(), kart.position()) < 50;
                }));
            }
        }
    }

    int64_t neighboursAt(double share)
    {
        std::ranges::sort(neighbours);
        return neighbours.at(size_t(share * double(neighbours.size() - 1)));
    }

    std::array<Vec3, kMaxKarts> places;
    std::array<int, kMaxKarts> stillSeconds{};
    std::array<int, kMaxKarts> waitSeconds{};
    std::vector<int64_t> neighbours;
    int longestStill = 0;
    int longestWait = 0;
};

Watch playARound(BotMatch& match, Mode mode)
{
    Watch watch;
    match.start(mode);
    while (!match.playUntil(1, Event::Kind::RoundOver)) {
        watch.look(match.world);
    }
    return watch;
}

} // namespace

class CrowdRoundsTest : public QObject {
    Q_OBJECT

private slots:
    void aFullRoomSpreadsOverTheHarbourAndFights_data()
    {
        QTest::addColumn<Mode>("mode");
        for (size_t mode = 0; mode < kModes.size(); ++mode) {
            QTest::newRow(std::string(kModes[mode]->key).c_str()) << Mode(mode);
        }
    }

    void aFullRoomSpreadsOverTheHarbourAndFights()
    {
        QFETCH(Mode, mode);
        BotMatch match(loadArena("harbour"), std::vector(kMaxKarts, Skill::Normal));
        Watch watch = playARound(match, mode);
        QCOMPARE(match.escapes, 0);
        VERIFY_WITHIN(watch.longestStill, 0, 3);
        VERIFY_WITHIN(watch.neighboursAt(0.5), 1, 6);
        VERIFY_WITHIN(watch.neighboursAt(0.95), 1, mode == Mode::FreeForAll ? 8 : 20);
        VERIFY_WITHIN(match.world.tick.count / kTickRate, 45,
                      mode == Mode::CaptureTheFlag ? 240 : 150);
        QVERIFY(mode != Mode::CaptureTheFlag || match.count(Event::Kind::FlagCaptured) > 0);
    }

    void aFullRoomFightsARoundInASmallArenaToo()
    {
        for (const char* name : {"stadium", "rooftops"}) {
            BotMatch match(loadArena(name), std::vector(kMaxKarts, Skill::Normal));
            const Watch watch = playARound(match, Mode::TeamBattle);
            QCOMPARE(match.escapes, 0);
            VERIFY_WITHIN(watch.longestWait, 1, 4);
        }
    }

    void aCrowdHasNamesOfItsOwnAndSharesTheColoursEvenly()
    {
        Roster roster{.seats = std::vector<Roster::Entry>(kMaxSeats)};
        std::set<std::string_view> names;
        for (Seat seat{}; seat < kMaxSeats; ++seat) {
            names.insert(botName(seat));
            roster.seats[seat].colour = rarestColour(roster, 3);
            QCOMPARE(roster.seats[seat].colour, (seat + 3) % kColourCount);
        }
        QCOMPARE(names.size(), size_t{kMaxSeats});
    }
};

QTEST_APPLESS_MAIN(CrowdRoundsTest)
#include "crowd_rounds_test.moc"
