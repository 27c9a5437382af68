#include "server/server.h"
#include "support/checks.h"
#include "support/programs.h"

#include <atomic>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

std::atomic<time_t> wallClockShift = 0;

} // namespace

// Stands in for the C library's, to set this process's wall clock without the machine's.
extern "C" int clock_gettime(clockid_t id, timespec* tp) noexcept
{
    const auto result = int(syscall(SYS_clock_gettime, id, tp));
    tp->tv_sec += id == CLOCK_REALTIME ? wallClockShift.load() : 0;
    return result;
}

using namespace kb;

class WallClockTest : public QObject {
    Q_OBJECT

private slots:
    void aJumpOfTheWallClockIsNoticedByNeitherEnd()
    {
        Server server({.lobby = {.arena = readArena(flatArena(), "flat")}});
        Visitor visitor(server.listener().url().resolved(QUrl("/new")));
        QTRY_VERIFY_WITH_TIMEOUT(visitor.isSeated(), kPatienceMs);
        for (const time_t shift : {86'400, -86'400}) {
            const auto before = std::chrono::system_clock::now();
            wallClockShift = shift;
            QVERIFY(std::chrono::abs(std::chrono::system_clock::now() - before) > 23h);

            const Tick jumpedAt = visitor.client().replica()->confirmed().tick;
            QTRY_VERIFY_WITH_TIMEOUT(
                visitor.client().replica()->confirmed().tick > jumpedAt + kTickRate, kPatienceMs);
            const Replica& replica = *visitor.client().replica();
            VERIFY_WITHIN(replica.predicted().tick - replica.confirmed().tick, 0, kTickRate);
            QCOMPARE(visitor.client().standing().reconnects, 0);
        }
        wallClockShift = 0;
    }
};

QTEST_GUILESS_MAIN(WallClockTest)
#include "wall_clock_test.moc"
