#include "shell/signals.h"

#include <QCoreApplication>
#include <QSocketNotifier>

#include <atomic>
#include <csignal>
#include <sys/eventfd.h>

namespace kb {
namespace {

std::array<std::atomic<int>, NSIG> wakeUps;

// A handler may do next to nothing, so it only wakes the event loop.
void catchOnce(int number)
{
    std::ignore = std::signal(number, [](int received) {
        std::ignore = std::signal(received, received == SIGHUP ? SIG_IGN : SIG_DFL);
        eventfd_write(wakeUps[received], 1);
    });
}

} // namespace

void onSignal(int number, const std::function<bool()>& answer)
{
    wakeUps[number] = eventfd(0, EFD_CLOEXEC);
    auto* notifier = new QSocketNotifier(wakeUps[number], QSocketNotifier::Read, qApp);
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [number, answer] {
        eventfd_t count = 0;
        eventfd_read(wakeUps[number], &count);
        if (answer()) {
            catchOnce(number);
        }
    });
    catchOnce(number);
}

void quitOnSignals()
{
    for (const int number : {SIGINT, SIGTERM}) {
        onSignal(number, [] {
            QCoreApplication::exit();
            return false;
        });
    }
}

} // namespace kb
