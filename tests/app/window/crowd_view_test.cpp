#include "app/hud/standings.h"
#include "app/panels/series_plot.h"

#include <QTest>

using namespace kb;

namespace {

// The lower a seat, the more knockouts it has.
World worldOf(int karts, Mode mode)
{
    World world{.round = {.mode = mode}};
    for (int seat = 0; seat < karts; ++seat) {
        world.karts.push_back({.state = KartState::Driving,
                               .team = mode == Mode::TeamBattle ? Team(seat % 2) : NoTeam,
                               .kills = 100 - seat});
    }
    return world;
}

std::vector<int> shortBoardOf(const World& world, int followed)
{
    const std::array placings = placingsOf(world, Seat(followed));
    std::vector<int> seats(std::ranges::max(placings, {}, &Placing::line).line + 1);
    for (int seat = 0; seat < kMaxSeats; ++seat) {
        if (placings[seat].line >= 0) {
            seats[placings[seat].line] = seat;
        }
    }
    return seats;
}

} // namespace

class CrowdViewTest : public QObject {
    Q_OBJECT

private slots:
    void theShortBoardHasTheLeadersAndTheViewerBetweenItsNeighbours()
    {
        QCOMPARE(shortBoardOf(worldOf(12, Mode::FreeForAll), 11).size(), 12U);
        const World crowd = worldOf(kMaxKarts, Mode::FreeForAll);
        QCOMPARE(shortBoardOf(crowd, NoSeat), (std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
        QCOMPARE(shortBoardOf(crowd, 8), (std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
        QCOMPARE(shortBoardOf(crowd, 9), (std::vector{0, 1, 2, 3, 4, 5, 6, 8, 9, 10}));
        QCOMPARE(shortBoardOf(crowd, 63), (std::vector{0, 1, 2, 3, 4, 5, 6, 61, 62, 63}));
        QCOMPARE(shortBoardOf(worldOf(kMaxKarts, Mode::TeamBattle), 41),
                 (std::vector{0, 2, 4, 6, 8, 1, 3, 39, 41, 43}));
    }

    void ofACrowdTheViewerTheWorstAndThePinnedHaveLines()
    {
        Measurements measured;
        for (Seat seat{}; seat < kMaxKarts; ++seat) {
            Sample& sample = measured.samples.emplace_back(Tick{30}, seat);
            sample.set(Series::PredictionError, seat == 20 ? 2 : 0.01F);
            sample.set(Series::InputLead, seat == 30 ? -80 : 40);
        }
        TraceLog log(std::nullopt);
        log.add(measured);
        SeriesPlot plot;
        plot.setSeries({Series::PredictionError, Series::InputLead});
        plot.setPinned(Seat(10), true);
        plot.plot(&log, {Tick{0}, Tick{60}}, Seat(3));
        for (const int seat : {3, 10, 20, 30}) {
            QVERIFY(plot.hasLine(Seat(seat)));
        }
        QCOMPARE(
            std::ranges::count_if(log.sources(), [&](Seat seat) { return plot.hasLine(seat); }), 7);
    }
};

QTEST_MAIN(CrowdViewTest)
#include "crowd_view_test.moc"
