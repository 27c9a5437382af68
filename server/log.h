// The server's log, on standard error. Each category is switched on by its name.
#pragma once

#include "net/refusal.h"

#include <QLoggingCategory>

namespace kb {

Q_DECLARE_LOGGING_CATEGORY(serverLog)
Q_DECLARE_LOGGING_CATEGORY(fleetLog)
Q_DECLARE_LOGGING_CATEGORY(refusalsLog)
Q_DECLARE_LOGGING_CATEGORY(roomsLog)
Q_DECLARE_LOGGING_CATEGORY(connectionsLog)

inline constexpr auto kLogCategories =
    std::to_array<std::string_view>({"server", "fleet", "refusals", "rooms", "connections"});

// Warnings are written whatever their category.
void startLog(const QStringList& categories);

// From any thread. A flood of refusals makes no flood of lines.
void logRefusal(Refusal refusal, const QString& address);

} // namespace kb
