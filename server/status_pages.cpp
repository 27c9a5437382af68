#include "server/status_pages.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace kb {
namespace {

constexpr size_t kMostListed = 1000;

} // namespace

Page statusPage(const QByteArray& path, const Commons& commons)
{
    if (path == "/healthz") {
        return commons.metrics.draining ? refusalPage(503, "Draining") : Page{.body = "ok\n"};
    }
    if (path == "/rooms") {
        const QJsonObject list{{"rooms", toJson(commons.directory.all(kMostListed))}};
        return {.type = "application/json", .body = QJsonDocument(list).toJson()};
    }
    if (path == "/metrics") {
        return {.type = "text/plain; version=0.0.4; charset=utf-8", .body = commons.metrics.page()};
    }
    return {.status = "404 Not Found",
            .body = "This is a KartBattle server. Paste this address into the game to join it.\n"};
}

Page refusalPage(int code, const QByteArray& reason)
{
    return {.status = QByteArray::number(code) + " " + reason, .body = reason + ".\n"};
}

} // namespace kb
