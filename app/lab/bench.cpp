#include "bots/bot.h"
#include "lab/commands.h"
#include "lab/output.h"
#include "lab/stock_vehicles.h"
#include "net/room/lag_compensation.h"
#include "net/transport.h"
#include "shell/files.h"
#include "sim/step.h"

namespace kb {
namespace {

constexpr int kUsualKarts = 6;
constexpr int kPeers = 4;
constexpr size_t kRollbackTicks = 8;
constexpr int kRuns = 5;

// What a client on the `home` link claims.
constexpr int32_t kHomeDelayTicks = 15;
constexpr int32_t kHomeBaseAge = 10;

struct Stopwatch {
    template <class Work>
    void time(Work work)
    {
        const auto start = std::chrono::steady_clock::now();
        work();
        total += std::chrono::steady_clock::now() - start;
    }

    Time total{};
};

// In seconds. The median, as other programs only ever disturb a few runs.
template <class Run>
double medianOf(Run run)
{
    std::array<double, kRuns> times{};
    for (double& time : times) {
        Stopwatch watch;
        run(watch);
        time = watch.total.count();
    }
    std::ranges::sort(times);
    return times[kRuns / 2];
}

// A free-for-all of bots, played once and kept, so that its steps can be timed without their
// thought.
class Fight {
public:
    Fight(std::shared_ptr<const Arena> arena, int karts, double seconds)
        : m_arena(std::move(arena)),
          m_start(makeWorld(*m_arena, karts, 1)),
          m_claims(karts)
    {
        m_start.round.phase = Phase::WarmUp; // which never pauses for results
        AppliedTick joining{.inputs = std::vector<Input>(karts)};
        for (Seat seat{}; seat < karts; ++seat) {
            joining.commands.push_back({Command::Kind::Join, seat});
            m_bots.emplace_back(seat + 1);
        }
        apply(joining, m_start);
        play(ticksIn(float(seconds)));
    }

    double kartStepNanoseconds()
    {
        return 1e9 / m_kartTicks * medianOf([&](Stopwatch& watch) {
                   World world = m_start;
                   watch.time([&] { applyAll(m_ticks, world); });
               });
    }

    double stockStepNanoseconds()
    {
        const auto steps = double(m_ticks.size() * m_start.karts.size());
        return 1e9 / steps * medianOf([&](Stopwatch& watch) {
                   StockVehicles vehicles(*m_arena, tuning(), m_start);
                   m_stockSpeed = 0;
                   replay([&](const World& world) {
                       vehicles.follow(world);
                       watch.time([&] { vehicles.step(); });
                       m_stockSpeed += vehicles.meanSpeed() / double(m_ticks.size());
                   });
               });
    }

    // For each second of play, with every shooter on the `home` link.
    double lagCompensationMicroseconds()
    {
        return 1e6 * kTickRate / double(m_ticks.size()) * medianOf([&](Stopwatch& watch) {
                   LagCompensation judge(*m_arena, m_tunings);
                   std::vector<Command> hits;
                   replay([&](const World& world) {
                       claimHomeLink(world.tick);
                       hits.clear();
                       watch.time([&] {
                           judge.remember(world);
                           judge.findHits(m_claims, hits);
                       });
                   });
               });
    }

    double rollbackMicroseconds()
    {
        const size_t count = m_ticks.size() - kRollbackTicks;
        return 1e6 / double(count) * medianOf([&](Stopwatch& watch) {
                   World confirmed = m_start;
                   World present;
                   for (size_t first = 0; first < count; ++first) {
                       watch.time([&] {
                           present = confirmed;
                           applyAll(std::span(m_ticks).subspan(first, kRollbackTicks), present);
                       });
                       apply(m_ticks[first], confirmed);
                   }
               });
    }

    double botsMicroseconds() const
    {
        return 1e6 * kTickRate / double(m_ticks.size()) * m_thinking.total.count();
    }
    double meanSpeed() const { return m_speedSum / m_kartTicks; }
    double meanStockSpeed() const { return m_stockSpeed; }

private:
    const Tuning& tuning() const { return m_tunings.newest().tuning; }

    void apply(const AppliedTick& tick, World& world)
    {
        m_events.clear();
        step(world, tick.inputs, tick.commands, *m_arena, tuning(), m_events);
    }

    void applyAll(std::span<const AppliedTick> ticks, World& world)
    {
        for (const AppliedTick& tick : ticks) {
            apply(tick, world);
        }
    }

    template <class Visit>
    void replay(Visit visit)
    {
        World world = m_start;
        for (const AppliedTick& tick : m_ticks) {
            apply(tick, world);
            visit(world);
        }
    }

    void claimHomeLink(Tick tick)
    {
        std::ranges::fill(
            m_claims, ViewClaim{.view = View::Blend,
                                .delaySteps = kHomeDelayTicks * ViewClaim::kStepsPerTick,
                                .baseAge = kHomeBaseAge + int32_t(tick.count % kSnapshotInterval)});
    }

    void play(int32_t ticks)
    {
        navMeshOf(*m_arena);
        World world = m_start;
        LagCompensation judge(*m_arena, m_tunings);
        for (; ticks > 0; --ticks) {
            AppliedTick& tick = m_ticks.emplace_back();
            tick.inputs.resize(m_bots.size());
            judge.remember(world);
            judge.findHits(m_claims, tick.commands);
            m_thinking.time([&] {
                for (Seat seat{}; seat < world.endSeat(); ++seat) {
                    tick.inputs[seat] = m_bots[seat].drive({world, seat, *m_arena, tuning()});
                }
            });
            apply(tick, world);
            for (const Kart& kart : world.karts) {
                m_kartTicks += int(kart.onTrack());
                m_speedSum += length(kart.motion.velocity.vector());
            }
        }
    }

    std::shared_ptr<const Arena> m_arena;
    TuningTimeline m_tunings;
    World m_start;
    std::vector<ViewClaim> m_claims;
    std::vector<Bot> m_bots;
    std::vector<AppliedTick> m_ticks;
    Events m_events;
    Stopwatch m_thinking;
    double m_kartTicks = 0; // a kart that waits to respawn costs little, and is not counted
    double m_speedSum = 0;
    double m_stockSpeed = 0;
};

} // namespace

int runBench(const QStringList& arguments)
{
    CommandLine line(
        "Times the simulation on fights between bots: six karts beside six of Bullet's "
        "stock vehicles, a full room, and a rollback of four.");
    line.addArgument("bench", "This command.");
    line.addOption("arena", "NAME|FILE", "For the six karts, and the four.", kStandardArena);
    line.addOption("crowd-arena", "NAME|FILE", "For the full room.", kCrowdArena);
    line.addOption("seconds", "S", "How long each fight lasts.", "60");
    addJsonFlag(line);
    line.parse(arguments, 1, 1);

    const double seconds = line.number("seconds", 1, 600);
    const std::shared_ptr<const Arena> arena = loadArena(line.text("arena"));
    Fight crowd(loadArena(line.text("crowd-arena")), kMaxKarts, seconds);
    Fight usual(arena, kUsualKarts, seconds);
    Fight peers(arena, kPeers, seconds);
    printReport(line, {{"kart_step_ns", usual.kartStepNanoseconds()},
                       {"bullet_vehicle_step_ns", usual.stockStepNanoseconds()},
                       {"kart_mps", usual.meanSpeed()},
                       {"bullet_vehicle_mps", usual.meanStockSpeed()},
                       {"rewinds_us_per_s", usual.lagCompensationMicroseconds()},
                       {"bots_us_per_s", usual.botsMicroseconds()},
                       {"crowd_karts", double(kMaxKarts)},
                       {"crowd_kart_step_ns", crowd.kartStepNanoseconds()},
                       {"crowd_rewinds_us_per_s", crowd.lagCompensationMicroseconds()},
                       {"crowd_bots_us_per_s", crowd.botsMicroseconds()},
                       {"rollback_us", peers.rollbackMicroseconds()}});
    return Fine;
}

} // namespace kb
