// Reports as JSON and as tables. Both are the same in every locale.
#pragma once

#include "trace/report.h"

#include <QByteArray>

namespace kb {

QByteArray toJson(const Report& report);
QByteArray toTable(const Report& report);

} // namespace kb
