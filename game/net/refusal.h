// The kinds of reason for which a server turns someone away, as its metrics and log name them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace kb {

enum class Refusal : uint8_t {
    ServerConnections,
    AddressConnections,
    AddressRate,
    Handshake,
    Version,
    Malformed,
    MessageSize,
    MessageRate,
    SlowReader,
    WrongCode,
    WrongPassword,
    Guesses,
    RoomFull,
    Kicked,
    ServerRooms,
    AddressRooms,
    Arena,
    RoomCost,
    Draining,
};

inline constexpr auto kRefusalNames = std::to_array<std::string_view>(
    {"server_connections", "address_connections", "address_rate", "handshake", "version",
     "malformed", "message_size", "message_rate", "slow_reader", "wrong_code", "wrong_password",
     "guesses", "room_full", "kicked", "server_rooms", "address_rooms", "arena", "room_cost",
     "draining"});

} // namespace kb
