// A server's public rooms, asked for over HTTP.
#pragma once

#include <QNetworkAccessManager>
#include <QPointer>

namespace kb {

class RoomList : public QObject {
public:
    struct Room {
        QString code;
        QString arena;
        QString mode;
        int players = 0;
        int seats = 0;
    };

    // Of the WebSocket's address. It replaces any request that is still under way.
    void fetch(QUrl server);
    void clear();

    // The fullest first.
    const std::vector<Room>& rooms() const { return m_rooms; }
    const QString& status() const { return m_status; }

private:
    void read();

    std::unique_ptr<QNetworkAccessManager> m_network;
    QPointer<QNetworkReply> m_reply;
    std::vector<Room> m_rooms;
    QString m_status;
};

} // namespace kb
