// Counts what a program asks of the heap. It replaces operator new, so only one of a program's
// files may include it.
#pragma once

#include "bots/bot.h"
#include "net/simulated_network.h"
#include "shell/files.h"

inline thread_local int64_t allocations = 0;

// Never inlined, or the compiler would take the pairing of new with free for a mistake.
// NOLINTBEGIN(misc-definitions-in-headers)
[[gnu::noinline]] void* operator new(size_t bytes)
{
    ++allocations;
    return std::malloc(bytes);
}

[[gnu::noinline]] void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept
{
    return operator new(bytes);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept
{
    std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)

namespace kb {

// A room of six and its six clients on the `home` link, with bots at their controls. It stays in
// its warm-up, which is a fight that never pauses.
class SteadyMatch {
public:
    SteadyMatch(const QString& arena, Transport transport, uint32_t seed)
        : m_network({.arena = loadArena(arena)}, seed)
    {
        PlayerSetup setup{{.path = "/new", .setup = RoomSetup{.fillTo = 0, .warmUp = true}},
                          {.transport = transport},
                          loadLink("home")};
        for (int count = 0; count < 6; ++count) {
            setup.seed = ++seed;
            m_last = &m_network.add(setup, std::make_shared<Bot>(seed)).client();
            m_network.run(Time(1));
            setup.request.path = "/room/" + m_last->standing().roomCode;
        }
    }

    // The ticks in which the room, a client or the link between them allocated.
    int ticksThatAllocate(int seconds)
    {
        int count = 0;
        m_network.afterServerTick = [&] { count += int(std::exchange(allocations, 0) > 0); };
        allocations = 0;
        m_network.run(Time(seconds));
        m_network.afterServerTick = {};
        return count;
    }

    Tally tally() const { return m_last->tally(); }

private:
    SimulatedNetwork m_network;
    Client* m_last = nullptr;
};

} // namespace kb
