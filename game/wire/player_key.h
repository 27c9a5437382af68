// Identifies a player in a request. A slot cannot: it may pass to another player while the request
// is in flight. Names are unique within a room.
#pragma once

#include <cstdint>
#include <string_view>

namespace kb {

// The 32-bit FNV-1a hash of the name's bytes.
inline int32_t computePlayerKey(std::string_view playerName)
{
    uint32_t hash = 0x811c9dc5U;
    for (const char byte : playerName) {
        hash = (hash ^ uint8_t(byte)) * 0x01000193U;
    }
    return int32_t(hash);
}

} // namespace kb
