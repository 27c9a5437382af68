// Observes one client process through a match, and checks what became of it.
#pragma once

#include "simulator/fault_log.h"
#include "simulator/world_invariants.h"
#include "trace/lab_match.h"
#include "trace/recording/recorder.h"

namespace kb {

class ClientInvariants : public ClientObserver {
public:
    ClientInvariants(const LabClient& client, size_t processIndex, WorldInvariants& worlds,
                     ViolationLog& violations);

    void onSeated(const std::shared_ptr<const Arena>& arena, Seat slot) override;
    void onState(const State& state) override;

    // Starts a window, over which isProgressing measures.
    void beginProgressWindow();
    // Whether it is in step with the room, and both snapshots and inputs flow.
    bool isProgressing(const Room& room) const;

    void checkOutcome(Time reconnectTimeout, bool wasKicked) const;
    void checkRecording() const;

    const LabClient& client;
    FaultLog faults;

private:
    void checkConnection(Time reconnectTimeout, bool wasKicked) const;

    size_t m_processIndex;
    WorldInvariants& m_worlds;
    ViolationLog& m_violations;
    Recorder m_recorder{std::nullopt};
    std::shared_ptr<const Arena> m_arena;
    Seat m_slot = NoSeat;
    int64_t m_windowTicksSeen = 0;
    int64_t m_windowLateInputs = 0;
};

// Every figure whose key says that it is a fraction must be from 0 to 1.
void checkFractions(const Report& report, ViolationLog& violations);

} // namespace kb
