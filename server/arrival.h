// A connection whose request for a WebSocket has come, on its way from the listener to a worker.
#pragma once

#include "server/gate.h"

#include <QTcpSocket>

namespace kb {

struct Arrival {
    std::unique_ptr<Gate::Pass> pass;
    std::unique_ptr<QTcpSocket> socket; // belongs to no thread; the request is still unread
    Destination destination;
    std::string roomElsewhere; // for quick play, if another server has the better room
};

} // namespace kb
