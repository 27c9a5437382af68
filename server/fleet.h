// Shares this server's public rooms with its fleet through Redis, and learns theirs. Nothing else
// depends on Redis, so without it the server only stands alone.
#pragma once

#include "server/commons.h"

#include <QTimer>

struct redisContext; // NOLINT(readability-identifier-naming)
struct redisReply;   // NOLINT(readability-identifier-naming)

namespace kb {

// Waits for Redis, so it needs a thread of its own.
class Fleet {
public:
    explicit Fleet(Commons& commons);

private:
    struct Free {
        void operator()(redisContext* context) const;
        void operator()(redisReply* reply) const;
    };
    using Reply = std::unique_ptr<redisReply, Free>;

    void poll();
    // These throw std::runtime_error.
    void connect();
    void exchange(const Listings& own);
    Reply command(const QByteArrayList& words);

    Commons& m_commons;
    QTimer m_timer;
    std::unique_ptr<redisContext, Free> m_redis;
    Listings m_published;
    Time m_nextExchange{};
    std::optional<bool> m_wasUp;
};

} // namespace kb
