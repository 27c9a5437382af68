// What a server counts, and the page on which Prometheus reads it. Any thread may count.
#pragma once

#include "net/refusal.h"
#include "sim/tick.h"

#include <QByteArray>

#include <atomic>
#include <deque>

namespace kb {

inline constexpr auto kTickBucketsMs =
    std::to_array({0.125, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 33.0, 100.0});

// Each on a cache line of its own, as its worker writes it all the time.
struct alignas(64) WorkerMetrics {
    void noteTick(Time work, Time lateness);

    std::atomic<int> connections = 0; // with those on their way to it
    std::atomic<int> players = 0;
    std::atomic<int> karts = 0;
    std::atomic<uint64_t> bytesIn = 0;
    std::atomic<uint64_t> bytesOut = 0;
    std::atomic<uint64_t> lateTicks = 0;
    std::atomic<double> tickSeconds = 0;
    std::array<std::atomic<uint64_t>, kTickBucketsMs.size() + 1> ticks{};
};

struct Metrics {
    explicit Metrics(size_t workerCount) : workers(workerCount) {}

    // Logs it too.
    void noteRefusal(Refusal refusal, const QString& address);
    QByteArray page() const;

    std::deque<WorkerMetrics> workers;
    std::atomic<int> rooms = 0;
    std::atomic<bool> draining = false;
    std::atomic<int> redisUp = -1; // if there is no Redis
    std::array<std::atomic<uint64_t>, kRefusalNames.size()> refusals{};
};

} // namespace kb
