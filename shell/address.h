// Server addresses, as people type and paste them.
#pragma once

#include <QUrl>

namespace kb {

inline constexpr int kStandardPort = 7460;

// Adds ws:// and the standard port where they are left out. Throws InputError.
QUrl parseAddress(const QString& typed);
// The room is a whole address, or else a code or a path on the server, or nothing.
QUrl parseRoomAddress(const QString& server, const QString& room);

} // namespace kb
