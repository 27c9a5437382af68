// One client process of a lab match, and the bot that drives it.
#pragma once

#include "net/simulated_network.h"

namespace kb {

// A bot whose controls a scenario can override.
class LabDriver : public Driver {
public:
    LabDriver(uint32_t seed, Skill skill) : m_bot(seed, skill) {}

    Input drive(const Sight& sight) override
    {
        m_botInput = isIdle ? m_botInput.released() : m_bot.drive(sight);
        Input input = m_botInput;
        input.resetPresses = (input.resetPresses + extraResetPresses) % Input::kPressWrap;
        return input;
    }

    bool isIdle = false;
    int32_t extraResetPresses = 0;

private:
    Bot m_bot;
    Input m_botInput;
};

struct LabClient {
    Client& getClient() const { return machine.client(); }
    bool isKilled() const { return machine.frozenUntil == Time::max(); }
    bool isRunning() const { return !isKilled() && getClient().standing().status != Status::Ended; }

    std::string name;
    SimulatedNetwork::Machine& machine;
    std::shared_ptr<LabDriver> driver;
    Time activeTime{}; // of the measured part of the match
};

} // namespace kb
