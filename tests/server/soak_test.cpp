// Players who come, drop, return, misbehave and leave. KB_SOAK_SECONDS sets how long for.

#include "support/served.h"
#include "support/wiretap.h"

using namespace kb;

namespace {

constexpr size_t kPlayers = 48;
constexpr int kMinDepartureCount = 100; // in each run of churn, however slow the machine is

// Between two idle states. It allows for containers that keep their largest capacity.
constexpr double kMaxHeapGrowthBytes = 48 * 1024;

class Crowd {
public:
    explicit Crowd(const RunningServer& server) : m_server(server), m_tap(server.address()) {}

    void stir()
    {
        m_players.remove_if(
            [](Visitor& each) { return each.client().standing().status == Status::Ended; });
        if (m_players.size() < kPlayers) {
            add();
            return;
        }
        const auto chosen = std::next(m_players.begin(), m_random.below(int(m_players.size())));
        if (m_random.chance(0.02F)) {
            m_tap.breakConnections(m_random.chance(0.3F));
        } else if (m_random.chance(0.1F)) {
            chosen->client().ask(MapChangeRequest{.arenaIndex = m_random.below(3)});
            chosen->client().ask(Say{"hello"});
        } else if (m_random.chance(0.1F)) {
            m_stray.emplace(m_server.address("/new"), Hello{.version = 1});
        } else {
            if (m_random.chance(0.5F)) { // the others just vanish
                chosen->player.leave();
            }
            seated += int(chosen->isSeated());
            reconnects += chosen->client().standing().reconnects;
            checkedTickCount += chosen->client().tally().ticksChecked;
            desyncs += chosen->client().tally().desyncs;
            m_players.erase(chosen);
        }
    }

    int seated = 0;
    int reconnects = 0;
    int64_t checkedTickCount = 0;
    int64_t desyncs = 0;

private:
    void add()
    {
        QString path = m_random.chance(0.5F) ? "/new" : "/";
        if (!m_players.empty() && m_players.back().isSeated() && m_random.chance(0.5F)) {
            path = m_players.back().roomPath();
        }
        RoomSetup setup{6, int(m_random.next() % 7), m_random.chance(0.1F) ? flatArena() : ""};
        setup.mode = Mode(m_random.next() % 4);
        setup.tuning["rules.round_time"] = 10;
        m_players
            .emplace_back(m_random.chance(0.3F) ? m_tap.address(path) : m_server.address(path),
                          setup)
            .hands->script = [](const Sight& sight) {
            Input input = slalom(sight);
            input.fire = true;
            return input;
        };
    }

    const RunningServer& m_server;
    Wiretap m_tap;
    Random m_random{6};
    std::list<Visitor> m_players;
    std::optional<BareClient> m_stray;
};

void runChurn(const RunningServer& server, int seconds)
{
    const auto fetchMetric = [&](const char* name) { return metricAt(server.address(), name); };
    Crowd crowd(server);
    QTimer churnTimer;
    churnTimer.callOnTimeout([&] { crowd.stir(); });
    churnTimer.start(40);
    std::vector<double> residentMegabytes;
    for (int tenth = 1; tenth <= 10; ++tenth) {
        QEventLoop loop;
        QTimer::singleShot(seconds * 100, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
        residentMegabytes.push_back(fetchMetric("process_resident_memory_bytes") / 1e6);
        qInfo("%d s: %.1f MB, %.0f descriptors, %.0f rooms; %d have left, %d came back",
              seconds * tenth / 10, residentMegabytes.back(), fetchMetric("process_open_fds"),
              fetchMetric("kartbattle_rooms"), crowd.seated, crowd.reconnects);
    }
    QVERIFY(QTest::qWaitFor([&] { return crowd.seated >= kMinDepartureCount; }, 5 * kPatienceMs));
    QVERIFY(crowd.checkedTickCount > 0);
    QCOMPARE(crowd.desyncs, 0);
    // Fragmentation shows only in the resident set size, which takes minutes to level off.
    if (seconds >= 300) {
        VERIFY_WITHIN(residentMegabytes.back(), 0, 1.1 * residentMegabytes[2]);
    }
}

} // namespace

class SoakTest : public QObject {
    Q_OBJECT

private slots:
    void churnLeavesNothingBehind()
    {
        const int seconds = std::max(qEnvironmentVariableIntValue("KB_SOAK_SECONDS"), 10);
        // glibc counts the blocks in its per-thread caches as allocated.
        qputenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
        RunningServer server(
            {"--threads", "2", "--grace", "6", "--max-guesses", "9999", "--log", ""});
        const auto metric = [&](const char* name) { return metricAt(server.address(), name); };
        const double idleFiles = metric("process_open_fds");
        std::vector<double> idleHeapBytes;
        // The first run fills the caches, so the heap must not grow during the second.
        for (const int churnSeconds : {5, seconds}) {
            runChurn(server, churnSeconds);
            if (QTest::currentTestFailed()) {
                return;
            }
            SOON(metric("kartbattle_rooms") == 0 && metric("process_open_fds") <= idleFiles);
            SOON(metric("kartbattle_connections") == 0 && metric("kartbattle_players") == 0);
            idleHeapBytes.push_back(metric("process_heap_bytes"));
            qInfo("idle: %.0f bytes allocated", idleHeapBytes.back());
        }
        QVERIFY(idleHeapBytes.front() > 0);
        // A worker may still be destroying its last room.
        SOON(metric("process_heap_bytes") - idleHeapBytes.front() <= kMaxHeapGrowthBytes);
    }
};

QTEST_GUILESS_MAIN(SoakTest)
#include "soak_test.moc"
