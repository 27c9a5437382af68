#include "server/metrics.h"

#include "server/log.h"

#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <sstream>
#include <unistd.h>

// Defined only by a sanitizer's runtime, whose allocator mallinfo2 does not see.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] size_t __sanitizer_get_current_allocated_bytes();

namespace kb {
namespace {

class Exposition {
public:
    Exposition()
    {
        m_text.imbue(std::locale::classic());
        m_text.precision(15);
    }

    // A name that ends in _total is a counter's.
    void begin(std::string_view name, std::string_view help, std::string_view type = {})
    {
        m_name = name;
        type = !type.empty() ? type : name.ends_with("_total") ? "counter" : "gauge";
        m_text << "# HELP " << name << ' ' << help << "\n# TYPE " << name << ' ' << type << '\n';
    }
    void add(double value, const std::string& suffixAndLabels = {})
    {
        m_text << m_name << suffixAndLabels << ' ' << value << '\n';
    }
    void single(std::string_view name, std::string_view help, double value)
    {
        begin(name, help);
        add(value);
    }
    QByteArray text() const { return QByteArray::fromStdString(m_text.str()); }

private:
    std::ostringstream m_text;
    std::string_view m_name;
};

void addTicks(Exposition& page, const std::deque<WorkerMetrics>& workers)
{
    page.begin("kartbattle_tick_seconds", "A worker's whole tick: reading, stepping and sending.",
               "histogram");
    for (size_t index = 0; index < workers.size(); ++index) {
        const std::string label = "{worker=\"" + std::to_string(index) + "\"";
        double count = 0;
        for (size_t bucket = 0; bucket <= kTickBucketsMs.size(); ++bucket) {
            const QByteArray bound = bucket < kTickBucketsMs.size()
                                         ? QByteArray::number(kTickBucketsMs[bucket] / 1000)
                                         : "+Inf";
            count += double(workers[index].ticks[bucket]);
            page.add(count, "_bucket" + label + ",le=\"" + bound.toStdString() + "\"}");
        }
        page.add(workers[index].tickSeconds, "_sum" + label + "}");
        page.add(count, "_count" + label + "}");
    }
}

// Unlike the resident set size, this excludes freed memory that the allocator retains.
size_t getAllocatedHeapBytes()
{
    if (__sanitizer_get_current_allocated_bytes) {
        return __sanitizer_get_current_allocated_bytes();
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void addProcess(Exposition& page)
{
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages; // the second figure
    std::error_code ignored;
    const std::filesystem::directory_iterator descriptors("/proc/self/fd", ignored);
    page.single("process_cpu_seconds_total", "Processor time used.",
                double(std::clock()) / CLOCKS_PER_SEC);
    page.single("process_resident_memory_bytes", "Memory in use.", pages * getpagesize());
    page.single("process_heap_bytes", "Heap memory allocated and not yet freed.",
                double(getAllocatedHeapBytes()));
    page.single("process_open_fds", "Open descriptors.",
                double(std::distance(begin(descriptors), end(descriptors))));
}

} // namespace

void WorkerMetrics::noteTick(Time work, Time lateness)
{
    ++ticks[std::ranges::lower_bound(kTickBucketsMs, work.count() * 1000) - kTickBucketsMs.begin()];
    tickSeconds += work.count();
    lateTicks += uint64_t(lateness > kTickTime / 2);
}

void Metrics::noteRefusal(Refusal refusal, const QString& address)
{
    ++refusals[size_t(refusal)];
    logRefusal(refusal, address);
}

QByteArray Metrics::page() const
{
    const auto sum = [&](auto field) {
        double total = 0;
        for (const WorkerMetrics& worker : workers) {
            total += double(worker.*field);
        }
        return total;
    };
    Exposition page;
    page.single("kartbattle_rooms", "Rooms, public and private.", rooms);
    page.single("kartbattle_players", "People with a seat, dropped ones too.",
                sum(&WorkerMetrics::players));
    page.single("kartbattle_karts", "Karts, those of bots too.", sum(&WorkerMetrics::karts));
    page.single("kartbattle_connections", "WebSockets.", sum(&WorkerMetrics::connections));
    page.single("kartbattle_received_bytes_total", "Bytes of messages from clients.",
                sum(&WorkerMetrics::bytesIn));
    page.single("kartbattle_sent_bytes_total", "Bytes of messages to clients.",
                sum(&WorkerMetrics::bytesOut));
    page.single("kartbattle_late_ticks_total", "Ticks that began over half a tick late.",
                sum(&WorkerMetrics::lateTicks));
    addTicks(page, workers);
    page.begin("kartbattle_refusals_total", "Clients turned away or put out, by the reason.");
    for (size_t index = 0; index < refusals.size(); ++index) {
        page.add(double(refusals[index]), "{reason=\"" + std::string(kRefusalNames[index]) + "\"}");
    }
    page.single("kartbattle_draining", "1 after SIGTERM.", draining);
    if (redisUp >= 0) {
        page.single("kartbattle_redis_up", "1 if Redis answered when last asked.", redisUp);
    }
    addProcess(page);
    return page.text();
}

} // namespace kb
