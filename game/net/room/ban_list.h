// The network addresses that a room's host has kicked, until the host lifts each ban.
#pragma once

#include "net/room/venue.h"

namespace kb {

class BanList {
public:
    // Past kMaxBans, the oldest ban ends.
    void add(Origin origin, const std::string& playerName)
    {
        if (contains(origin)) {
            return;
        }
        if (m_entries.size() == kMaxBans) {
            m_entries.erase(m_entries.begin());
        }
        while (std::ranges::contains(m_entries, m_nextId, &Entry::id)) {
            ++m_nextId;
        }
        m_entries.push_back({m_nextId++, origin, playerName});
    }

    void remove(int32_t id)
    {
        std::erase_if(m_entries, [&](const Entry& entry) { return entry.id == id; });
    }

    bool contains(Origin origin) const
    {
        return std::ranges::contains(m_entries, origin, &Entry::origin);
    }

    // Without the addresses, which players are not told.
    std::vector<Roster::Ban> buildRosterEntries() const
    {
        std::vector<Roster::Ban> bans(m_entries.size());
        std::ranges::transform(m_entries, bans.begin(), [](const Entry& entry) {
            return Roster::Ban{entry.id, entry.playerName};
        });
        return bans;
    }

private:
    struct Entry {
        uint8_t id;
        Origin origin;
        std::string playerName;
    };

    std::vector<Entry> m_entries;
    uint8_t m_nextId = 0;
};

} // namespace kb
