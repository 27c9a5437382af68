// Checks every invariant of docs/simulator.md on a lab match, as it runs and at its end.
#pragma once

#include "simulator/client_invariants.h"
#include "simulator/room_invariants.h"

namespace kb {

class InvariantChecker : public LabMatchObserver {
public:
    void onClientAdded(const LabClient& client) override;
    void onServerTick(const Room& room) override;

    // One for each client process, in the order in which they were added.
    std::deque<ClientInvariants>& getClients() { return m_clients; }
    const std::optional<Violation>& getViolation() const { return m_violations.getFirst(); }

    void recordKick(const std::string& playerName) { m_kickedNames.insert(playerName); }

    // Call once the last fault has ended. Plays on until the match has recovered.
    void checkRecovery(LabMatch& match, Time reconnectTimeout);
    void checkOutcome(const LabMatch& match, Time reconnectTimeout);

private:
    // Empty if there is none.
    std::string findStalledParty(LabMatch& match) const;

    ViolationLog m_violations;
    WorldInvariants m_worlds{m_violations};
    RoomInvariants m_room{m_violations};
    std::deque<ClientInvariants> m_clients;
    std::set<std::string> m_kickedNames;
    QueueSizes m_queueSizes;
};

} // namespace kb
