// The most recently used arenas, by their text. Clients on one thread can share a cache, so that an
// arena is parsed, and its navigation mesh built, only once.
#pragma once

#include "arena/arena.h"

#include <algorithm>
#include <vector>

namespace kb {

class ArenaCache {
public:
    explicit ArenaCache(size_t capacity = 1) : m_capacity(capacity) {}

    // Throws InputError, as readArena does.
    std::shared_ptr<const Arena> load(const std::string& text, const std::string& fileName)
    {
        const auto cached = std::ranges::find(m_arenas, text, &Arena::source);
        std::shared_ptr<const Arena> arena =
            cached != m_arenas.end() ? *cached : readArena(text, fileName);
        insert(arena);
        return arena;
    }

    void insert(const std::shared_ptr<const Arena>& arena)
    {
        std::erase(m_arenas, arena);
        m_arenas.insert(m_arenas.begin(), arena);
        m_arenas.resize(std::min(m_arenas.size(), m_capacity));
    }

private:
    size_t m_capacity;
    std::vector<std::shared_ptr<const Arena>> m_arenas; // the most recent first
};

} // namespace kb
