// The public rooms that a server knows of: its own, and the rest of its fleet's. Any thread may
// ask.
#pragma once

#include <QJsonArray>

#include <mutex>
#include <optional>

namespace kb {

struct Listing {
    std::string code;
    int players = 0;
    int seats = 0;
    bool open = false; // has a kart to spare
    std::string mode;
    std::string arena;

    bool operator==(const Listing&) const = default;
};

using Listings = std::vector<Listing>;

QJsonArray toJson(const Listings& listings);
// Leaves out what is no room.
Listings listingsFrom(const QJsonArray& array);

class Directory {
public:
    explicit Directory(size_t workers) : m_own(workers) {}

    void setOwn(size_t worker, Listings listings);
    void setOthers(Listings listings);

    // The best for quick play come first: open, then fullest, then our own.
    Listings own(size_t most) const;
    Listings all(size_t most) const;

    struct Choice {
        std::string code;
        bool isOwn;
    };
    std::optional<Choice> forQuickPlay(bool ownOnly) const;

private:
    Listings best(size_t most, bool ownOnly) const;

    mutable std::mutex m_mutex;
    std::vector<Listings> m_own; // by worker
    Listings m_others;
};

} // namespace kb
