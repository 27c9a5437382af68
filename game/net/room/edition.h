// A world as it is sent on one tick, and kept as a baseline for later ones.
#pragma once

#include "net/room/codings.h"
#include "wire/state.h"

#include <memory>

namespace kb {

class Edition {
public:
    // The caller fills it in. Its memory is that of an earlier one that nobody holds any more.
    World& begin()
    {
        m_world.reset();
        m_codings.clear();
        const auto spare = std::ranges::find(m_pool, 1, &std::shared_ptr<World>::use_count);
        m_world = spare != m_pool.end() ? *spare : m_pool.emplace_back(std::make_shared<World>());
        return *m_world;
    }

    std::shared_ptr<const World> world() const { return m_world; }

    // The events are those since the baseline, so they too are the same for all who have it.
    const Bytes& coded(const Events& events, const World* baseline)
    {
        return m_codings.get(baseline ? std::optional(baseline->tick) : std::nullopt,
                             [&](Bytes& out) { encodeState(*m_world, events, baseline, out); });
    }

private:
    std::vector<std::shared_ptr<World>> m_pool;
    std::shared_ptr<World> m_world;
    Codings m_codings;
};

} // namespace kb
