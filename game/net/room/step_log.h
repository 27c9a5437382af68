// What a room's last ticks were given, for clients that take those steps themselves.
#pragma once

#include "net/room/codings.h"
#include "wire/steps.h"

namespace kb {

class StepLog {
public:
    // The world is the one that the commands have led to.
    void note(const World& world, std::span<const Command> commands)
    {
        m_steps.holdInputsOf(world);
        m_steps.at(world.tick).commands.assign(commands.begin(), commands.end());
        m_steps.last = world.tick;
        m_codings.clear();
    }

    // From the baseline to the world that was noted last.
    const Bytes& coded(Tick baseline, const World& world)
    {
        if (m_codings.empty()) {
            m_steps.checksum = checksumOf(world);
        }
        return m_codings.get(baseline, [&](Bytes& out) { encodeSteps(m_steps, baseline, out); });
    }

private:
    Steps m_steps;
    Codings m_codings;
};

} // namespace kb
