// Stands between clients and a server, to cut or silence what runs through it.
#pragma once

#include <QTcpServer>
#include <QTcpSocket>
#include <QUrl>

namespace kb {

class Wiretap : public QTcpServer {
public:
    explicit Wiretap(QUrl server) : m_server(std::move(server))
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, [this] {
            QTcpSocket* near = nextPendingConnection();
            auto* far = new QTcpSocket(near);
            far->connectToHost(m_server.host(), quint16(m_server.port()));
            connect(near, &QTcpSocket::readyRead, far,
                    [near, far] { far->write(near->readAll()); });
            connect(far, &QTcpSocket::readyRead, near,
                    [near, far] { near->write(far->readAll()); });
            connect(near, &QTcpSocket::disconnected, near, &QObject::deleteLater);
        });
    }

    QUrl address(const QString& path) const
    {
        QUrl url = m_server;
        url.setPort(serverPort());
        url.setPath(path);
        return url;
    }

    void breakConnections(bool silently) const
    {
        for (QTcpSocket* socket : findChildren<QTcpSocket*>()) {
            QObject::disconnect(socket, &QTcpSocket::readyRead, nullptr, nullptr);
            if (!silently) {
                socket->abort();
            }
        }
    }

private:
    QUrl m_server;
};

} // namespace kb
