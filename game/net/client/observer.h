// What a client tells those who record, measure or show it.
#pragma once

#include "net/frame.h"
#include "wire/messages.h"

namespace kb {

class ClientObserver {
public:
    virtual ~ClientObserver() = default;

    // Also after a reconnection, and when the room moves to another arena or mode.
    virtual void onSeated(const std::shared_ptr<const Arena>& /*arena*/, Seat /*seat*/) {}
    virtual void onRoster(const Roster& /*roster*/) {}
    virtual void onChat(const Chat& /*chat*/, const Roster& /*roster*/) {}
    virtual void onTuning(const TuningChange& /*change*/) {}
    virtual void onApplied(const AppliedTick& /*applied*/) {}
    virtual void onState(const State& /*state*/) {}

    // Its own, and other players' if it asked for them.
    virtual void onMeasurements(const Measurements& /*measurements*/) {}

    // Each tick as it is first predicted, and as it is drawn.
    virtual void onTick(const World& /*predicted*/, const Frame& /*frame*/) {}

    // Once each, when it should be shown. See event_filter.h.
    virtual void onEvent(const Event& /*event*/) {}
};

// Passes everything on to several.
class Observers {
public:
    void add(ClientObserver& observer) { m_observers.push_back(&observer); }

    template <class Method, class... Arguments>
    void tell(Method method, const Arguments&... arguments) const
    {
        for (ClientObserver* observer : m_observers) {
            (observer->*method)(arguments...);
        }
    }

private:
    std::vector<ClientObserver*> m_observers;
};

} // namespace kb
