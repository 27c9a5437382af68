// All that a server's threads share.
#pragma once

#include "server/directory.h"
#include "server/gate.h"
#include "server/mail_thread.h"
#include "server/metrics.h"

namespace kb {

struct Commons {
    explicit Commons(ServerSettings chosen)
        : settings(std::move(chosen)),
          gate(settings.limits),
          directory(settings.threads),
          metrics(settings.threads)
    {}

    const ServerSettings settings;
    Gate gate;
    Directory directory;
    Metrics metrics;
    MailThread arenaThread{"arenas"}; // for work that would hold a tick up
};

} // namespace kb
