// A temporary fault of a link, on top of its profile.
#pragma once

#include "sim/tick.h"

namespace kb {

struct PacketFault {
    enum class Kind : uint8_t {
        Drop,   // TCP retransmits, so WebSocket messages arrive once the fault has ended
        Delay,  // by `delay`
        Repeat, // a datagram arrives again after `delay`; TCP discards duplicates
    };
    enum class Direction : uint8_t { Both, Up, Down };
    enum class Channel : uint8_t { Both, WebSocket, Udp };

    Kind kind = Kind::Drop;
    Direction direction = Direction::Both;
    Channel channel = Channel::Both;
    Time duration{};
    Time delay{};
};

} // namespace kb
