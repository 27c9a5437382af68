#include "net/room/destination.h"

#include <algorithm>

namespace kb {
namespace {

// Nothing that is read or heard as another sign.
constexpr std::string_view kCodeLetters = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

} // namespace

Destination destinationOf(std::string path)
{
    std::ranges::transform(path, path.begin(), [](char letter) {
        return letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
    });
    path.erase(path.find_last_not_of('/') + 1);
    if (path.empty() || path == "/NEW") {
        return {path.empty() ? Destination::Kind::QuickPlay : Destination::Kind::NewRoom};
    }
    for (const auto& [prefix, kind] :
         {std::pair(std::string_view("/ROOM/"), Destination::Kind::Join),
          {"/PLAY/", Destination::Kind::QuickPlay}}) {
        if (path.starts_with(prefix)) {
            return {kind, path.substr(prefix.size())};
        }
    }
    return {};
}

size_t shardOf(const std::string& code, size_t count)
{
    return std::hash<std::string>{}(code) % count;
}

std::string makeRoomCode(const Shard& shard, const std::function<uint32_t()>& random)
{
    const size_t length = std::max(kShortestCode, shard.serverName.size() + kRandomCodeLetters);
    std::string code;
    while (code.empty() || shardOf(code, shard.count) != shard.index) {
        for (code = shard.serverName; code.size() < length;) {
            code += kCodeLetters[random() % kCodeLetters.size()];
        }
    }
    return code;
}

} // namespace kb
