#include "app/menus/room_list.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkReply>

namespace kb {
namespace {

constexpr qint64 kMaxListBytes = 1 << 20;
constexpr int kPatienceMs = 5000;

} // namespace

void RoomList::clear()
{
    delete m_reply;
    m_rooms.clear();
    m_status.clear();
}

void RoomList::fetch(QUrl server)
{
    clear();
    m_status = "Asking " + server.authority() + "…";
    server.setScheme(server.scheme() == "wss" ? "https" : "http");
    server.setPath("/rooms");
    QNetworkRequest request(server);
    request.setTransferTimeout(kPatienceMs);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute,
                         QNetworkRequest::ManualRedirectPolicy);
    m_network = m_network ? std::move(m_network) : std::make_unique<QNetworkAccessManager>();
    m_reply = m_network->get(request);
    connect(m_reply, &QNetworkReply::readyRead, this, [this] {
        if (m_reply->bytesAvailable() > kMaxListBytes) {
            m_reply->abort();
        }
    });
    connect(m_reply, &QNetworkReply::finished, this, &RoomList::read);
}

void RoomList::read()
{
    m_reply->deleteLater();
    const bool failed = m_reply->error() != QNetworkReply::NoError;
    const QJsonValue list =
        failed ? QJsonValue() : QJsonDocument::fromJson(m_reply->readAll())["rooms"];
    if (!list.isArray()) {
        m_status = "No room list from " + m_reply->url().authority() + ": " +
                   (failed ? m_reply->errorString() : "it is no KartBattle server") + ".";
        return;
    }
    for (const QJsonValue entry : list.toArray()) {
        m_rooms.push_back({entry["code"].toString(), entry["arena"].toString(),
                           entry["mode"].toString(), entry["players"].toInt(),
                           entry["seats"].toInt()});
    }
    std::ranges::stable_sort(m_rooms, std::greater(), &Room::players);
    m_status = m_rooms.empty() ? "No public room is open. Quick play opens one." : "";
}

} // namespace kb
