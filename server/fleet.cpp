#include "server/fleet.h"

#include "server/log.h"
#include "shell/steady_clock.h"

#include <QJsonDocument>

#include <hiredis/hiredis.h>

namespace kb {
namespace {

using namespace std::chrono_literals;

constexpr auto kLookInterval = 50ms; // for news of our own rooms
constexpr Time kExchangeInterval = 250ms;
constexpr Time kRetryInterval = 1s;
constexpr timeval kPatience{1, 0};
constexpr auto kLifeMs = "2000"; // of a list, so that a dead server's rooms go

// Every server reads every other's list, so each offers only its best rooms.
constexpr size_t kMostShared = 100;

constexpr auto kServersKey = "kartbattle:servers";
constexpr auto kRoomsKey = "kartbattle:rooms:";

QByteArray textOf(const redisReply& reply)
{
    return {reply.str, qsizetype(reply.len)};
}

} // namespace

void Fleet::Free::operator()(redisContext* context) const
{
    redisFree(context);
}

void Fleet::Free::operator()(redisReply* reply) const
{
    freeReplyObject(reply);
}

Fleet::Fleet(Commons& commons) : m_commons(commons)
{
    m_timer.callOnTimeout([this] { poll(); });
    m_timer.start(kLookInterval);
    m_commons.metrics.redisUp = 0;
}

void Fleet::poll()
{
    const Listings own = m_commons.directory.own(kMostShared);
    if (steadyNow() < m_nextExchange && (!m_redis || own == m_published)) {
        return;
    }
    const QString server = m_commons.settings.redis.authority().section('@', -1);
    try {
        if (!m_redis) {
            connect();
        }
        exchange(own);
        if (m_wasUp != true) {
            qCInfo(fleetLog).noquote() << "sharing rooms through Redis at" << server;
        }
    } catch (const std::runtime_error& error) {
        m_redis.reset();
        m_commons.directory.setOthers({});
        if (m_wasUp != false) {
            qCWarning(fleetLog).noquote().nospace()
                << "serving alone until Redis at " << server << " works: " << error.what();
        }
    }
    m_wasUp = m_redis != nullptr;
    m_commons.metrics.redisUp = int(*m_wasUp);
    m_nextExchange = steadyNow() + (m_redis ? kExchangeInterval : kRetryInterval);
}

void Fleet::connect()
{
    const QUrl& url = m_commons.settings.redis;
    m_redis.reset(redisConnectWithTimeout(qPrintable(url.host()), url.port(), kPatience));
    if (m_redis->err != 0 || redisSetTimeout(m_redis.get(), kPatience) != REDIS_OK) {
        throw std::runtime_error(m_redis->errstr);
    }
    if (!url.password().isEmpty()) {
        const QString user = url.userName().isEmpty() ? "default" : url.userName();
        command({"AUTH", user.toUtf8(), url.password().toUtf8()});
    }
    if (url.path().size() > 1) {
        command({"SELECT", url.path().mid(1).toUtf8()});
    }
}

void Fleet::exchange(const Listings& own)
{
    const auto name = QByteArray::fromStdString(m_commons.settings.lobby.shard.serverName);
    command({"SADD", kServersKey, name});
    command({"SET", kRoomsKey + name, QJsonDocument(toJson(own)).toJson(QJsonDocument::Compact),
             "PX", kLifeMs});
    m_published = own;

    // Gives each name, and then its list or nothing.
    const Reply lists = command(
        {"SORT", kServersKey, "BY", "nosort", "GET", "#", "GET", QByteArray(kRoomsKey) + "*"});
    Listings others;
    for (size_t index = 0; index + 1 < lists->elements; index += 2) {
        if (textOf(*lists->element[index]) != name) {
            std::ranges::move(
                listingsFrom(QJsonDocument::fromJson(textOf(*lists->element[index + 1])).array()),
                std::back_inserter(others));
        }
    }
    m_commons.directory.setOthers(std::move(others));
}

Fleet::Reply Fleet::command(const QByteArrayList& words)
{
    std::vector<const char*> starts;
    std::vector<size_t> sizes;
    for (const QByteArray& word : words) {
        starts.push_back(word.constData());
        sizes.push_back(word.size());
    }
    Reply reply(static_cast<redisReply*>(
        redisCommandArgv(m_redis.get(), int(words.size()), starts.data(), sizes.data())));
    if (!reply || reply->type == REDIS_REPLY_ERROR) {
        throw std::runtime_error(reply ? reply->str : m_redis->errstr);
    }
    return reply;
}

} // namespace kb
