// A lab match that applies a scenario's events at their times, with every invariant checked.
#pragma once

#include "simulator/invariant_checker.h"
#include "simulator/scenario.h"

namespace kb {

class ScenarioMatch {
public:
    // Time 0 is when the first clients have all joined. Throws InputError if they cannot.
    explicit ScenarioMatch(Scenario scenario);

    void play(Time span);
    // Plays on, with no more events, until the match has recovered, and ends the checks.
    std::optional<Violation> finish();

    Report buildReport() const;
    Time getElapsedTime() const { return fromMilliseconds(double(m_elapsedMs)); }
    int getAppliedEventCount() const { return m_appliedEventCount; }

private:
    void playUntil(int64_t endMs);
    ClientInvariants& getProcess(size_t clientIndex);
    ClientInvariants* findHost();
    void addProcess(size_t clientIndex, const LabClient* predecessor);
    void dragSlider();

    // Each returns false if nobody is there to do it, or to do it to.
    bool applyEvent(const ScenarioEvent& event);
    bool applyHostEvent(const ScenarioEvent& event, Client& host);
    bool applyPlayerEvent(const ScenarioEvent& event, ClientInvariants& process);
    void applyFault(const ScenarioEvent& event, ClientInvariants& process);
    void stallServer(Time duration);

    Scenario m_scenario;
    InvariantChecker m_checker;
    LabMatch m_match;
    std::vector<size_t> m_processIndices; // by client index; `rejoin` starts another process
    size_t m_nextEventIndex = 0;
    int m_appliedEventCount = 0;
    int64_t m_elapsedMs = 0;
    Time m_lastFaultEnd{};
    Time m_serverStallEnd{};
    Time m_dragEnd{};
};

} // namespace kb
