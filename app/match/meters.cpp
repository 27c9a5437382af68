#include "app/match/meters.h"

#include <QFile>

#include <ctime>
#include <unistd.h>

namespace kb {
namespace {

Time readClock(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// The words of a file of /proc/self that follow the last such mark.
QByteArrayList wordsAfter(const QByteArray& mark, const QString& name)
{
    QFile file("/proc/self/" + name);
    const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    return text.mid(text.lastIndexOf(mark) + mark.size()).simplified().split(' ');
}

} // namespace

void FrameMeter::note(Time took)
{
    m_workAtLast = readClock(CLOCK_THREAD_CPUTIME_ID);
    m_workAtFirst = m_times.count() == 0 ? m_workAtLast : m_workAtFirst;
    m_times.add(toMilliseconds(took));
    m_total += took;
}

Report FrameMeter::report() const
{
    const auto frames = double(m_times.count());
    const double work = toMilliseconds(m_workAtLast - m_workAtFirst);
    return {
        {"fps", frames > 0 ? Figure::Value(frames / m_total.count()) : Figure::Value()},
        {"frame_ms", spreadOf(m_times)},
        {"gui_ms_per_frame", frames > 1 ? Figure::Value(work / (frames - 1)) : Figure::Value()}};
}

Time processAge()
{
    constexpr int kStartTime = 19; // in clock ticks since boot; counted from the program's name
    const double ticks = wordsAfter(")", "stat").value(kStartTime).toDouble();
    return readClock(CLOCK_BOOTTIME) - Time(ticks / double(sysconf(_SC_CLK_TCK)));
}

double peakMemoryMb()
{
    return wordsAfter("VmHWM:", "status").value(0).toDouble() / 1024;
}

} // namespace kb
