// What the path of an address asks for, and the room codes that paths carry.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace kb {

inline constexpr size_t kShortestCode = 6;
inline constexpr size_t kLongestServerName = 3;
inline constexpr size_t kRandomCodeLetters = 5; // after the server's name
inline constexpr size_t kLongestCode = kLongestServerName + kRandomCodeLetters;

struct Destination {
    enum class Kind : uint8_t {
        QuickPlay, // "/", or "/play/CODE" on the server that has that room
        NewRoom,   // "/new"
        Join,      // "/room/CODE"
        Unknown,
    };

    Kind kind = Kind::Unknown;
    std::string code;
};

// Takes a path as people type it: in either case, with or without a slash at the end.
Destination destinationOf(std::string path);

// One of a server's lobbies. A code says which server and which lobby has its room, so neither a
// proxy nor a server keeps a table of them.
struct Shard {
    std::string serverName;
    size_t index = 0;
    size_t count = 1;
};

size_t shardOf(const std::string& code, size_t count);
std::string makeRoomCode(const Shard& shard, const std::function<uint32_t()>& random);

} // namespace kb
