// What the two ends of a UDP lane have in common.
#pragma once

#include <QUdpSocket>

namespace kb {

inline constexpr auto kLaneCipher = "PSK-CHACHA20-POLY1305";
inline constexpr quint16 kLargestDatagram = 1200;

struct Incoming {
    QByteArray bytes;
    QHostAddress address;
    quint16 port = 0;
};

// False if none is waiting. One that is larger than a lane's can be is cut, and so never decrypts.
inline bool readDatagram(QUdpSocket& socket, Incoming& datagram)
{
    datagram.bytes.resize(kLargestDatagram);
    const qint64 size = socket.readDatagram(datagram.bytes.data(), kLargestDatagram,
                                            &datagram.address, &datagram.port);
    datagram.bytes.resize(std::max<qint64>(size, 0));
    return size >= 0;
}

} // namespace kb
