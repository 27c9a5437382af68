#include "server/log.h"

#include "net/allowance.h"
#include "shell/steady_clock.h"
#include "shell/text.h"

#include <mutex>

namespace kb {

Q_LOGGING_CATEGORY(serverLog, "server", QtWarningMsg)
Q_LOGGING_CATEGORY(fleetLog, "fleet", QtWarningMsg)
Q_LOGGING_CATEGORY(refusalsLog, "refusals", QtWarningMsg)
Q_LOGGING_CATEGORY(roomsLog, "rooms", QtWarningMsg)
Q_LOGGING_CATEGORY(connectionsLog, "connections", QtWarningMsg)

void startLog(const QStringList& categories)
{
    qSetMessagePattern("%{time yyyy-MM-ddTHH:mm:ss.zzz} %{category} %{type}: %{message}");
    QString rules;
    for (const QString& category : categories) {
        rules += category + ".info=true\n";
    }
    QLoggingCategory::setFilterRules(rules);
}

void logRefusal(Refusal refusal, const QString& address)
{
    static std::mutex mutex;
    static Allowance lines({.perSecond = 1, .reserve = 20});
    static int skipped = 0;

    std::unique_lock lock(mutex);
    if (!lines.spend(1, steadyNow())) {
        ++skipped;
        return;
    }
    const int before = std::exchange(skipped, 0);
    lock.unlock();
    qCInfo(refusalsLog).noquote() << toQt(kRefusalNames[size_t(refusal)]) + " " + address +
                                         (before > 0 ? QString(", after %1 not logged").arg(before)
                                                     : "");
}

} // namespace kb
