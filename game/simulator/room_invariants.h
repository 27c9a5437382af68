// Checks a room after each of its ticks, and the queues of a room or a client.
#pragma once

#include "net/room/room.h"
#include "simulator/violation.h"

namespace kb {

class RoomInvariants {
public:
    explicit RoomInvariants(ViolationLog& violations) : m_violations(violations) {}

    void checkRoom(const Room& room);
    void checkQueueSizes(const QueueSizes& sizes);

private:
    void checkOwnership(const Room& room);
    void checkTeams(const Room& room);
    void checkEpochRate(const Room& room);

    ViolationLog& m_violations;
    int64_t m_tickCount = 0;
    MatchEpoch m_epoch = 0;
    std::deque<int64_t> m_epochStarts; // of the last second, in m_tickCount's ticks
    bool m_wasRelaying = false;
    QueueSizes m_queueSizes;
};

} // namespace kb
