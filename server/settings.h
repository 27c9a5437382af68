// What a host can set. Each setting has one name, which is a flag and a key in the settings file.
#pragma once

#include "net/room/lobby.h"

#include <QHostAddress>
#include <QUrl>

namespace kb {

using Subnet = QPair<QHostAddress, int>;

struct Limits {
    int rooms = 1000;
    int connections = 10'000;
    int connectionsPerAddress = 64;
    int guesses = 20; // at once; one more is allowed every few seconds
    Time handshake{5};
};

struct ServerSettings {
    LobbySettings lobby;
    QStringList listen{"localhost"};
    quint16 port = 0;
    int threads = 1;
    QString certificate; // a path, for wss://
    QString key;
    bool udp = true;
    QStringList udpListen; // if not where it listens for TCP
    std::optional<int> udpPort;
    QString udpHost; // as clients are to name it
    QList<Subnet> trustedProxies;
    Limits limits;
    Time drainTime{300};
    QUrl redis;
    QStringList log;
};

// A flag wins over the file. Throws InputError.
ServerSettings readServerSettings(const QStringList& arguments);

} // namespace kb
