#include "net/room/lag_compensation.h"
#include "sim/step.h"
#include "support/allocations.h"
#include "support/checks.h"

using namespace kb;

class AllocationTest : public QObject {
    Q_OBJECT

private slots:
    // A list grows when it meets a new record, such as the most bullets so far, and that is all.
    void aSteadyTickOfStepBotsAndRewindsAllocatesNothing()
    {
        for (const auto& [name, karts] : {std::pair("stadium", 6), {"harbour", kMaxKarts}}) {
            const auto arena = loadArena(name);
            const TuningTimeline tunings;
            const Tuning& tuning = tunings.newest().tuning;
            World world = makeWorld(*arena, karts, 1);
            world.round.phase = Phase::WarmUp;
            LagCompensation judge(*arena, tunings);
            const std::vector claims(karts,
                                     ViewClaim{View::Blend, 15 * ViewClaim::kStepsPerTick, 10});
            std::vector<Bot> bots;
            std::vector<Input> inputs(karts);
            std::vector<Command> commands;
            Events events;
            for (Seat seat{}; seat < karts; ++seat) {
                bots.emplace_back(seat + 1);
                commands.push_back({Command::Kind::Join, seat});
            }
            const auto ticksThatAllocate = [&](int ticks) {
                int count = 0;
                for (; ticks > 0; --ticks) {
                    allocations = 0;
                    judge.remember(world);
                    judge.findHits(claims, commands);
                    for (Seat seat{}; seat < karts; ++seat) {
                        inputs[seat] = bots[seat].drive({world, seat, *arena, tuning});
                    }
                    step(world, inputs, commands, *arena, tuning, events);
                    commands.clear();
                    events.clear();
                    count += int(allocations > 0);
                }
                return count;
            };
            QVERIFY(ticksThatAllocate(60 * kTickRate) > 0);
            QCOMPARE(ticksThatAllocate(20 * kTickRate), 0);
        }
    }

    void aSteadyTickOfARoomAndItsClientsAllocatesNothing()
    {
        for (const Transport transport : {Transport::WebSocket, Transport::Auto}) {
            SteadyMatch match("stadium", transport, 1);
            QVERIFY(match.ticksThatAllocate(90) > 0);
            const int64_t hits = match.tally().hits;
            QCOMPARE(match.ticksThatAllocate(20), 0);
            QVERIFY(match.tally().hits > hits);
        }
    }
};

QTEST_APPLESS_MAIN(AllocationTest)
#include "allocation_test.moc"
