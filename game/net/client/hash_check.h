// Peers compare a hash of their worlds every second. Two who differ swap that second's worlds, to
// find the first tick and field on which they did.
#pragma once

#include "net/client/tally.h"
#include "net/worlds.h"
#include "sim/compare.h"
#include "wire/messages.h"

#include <map>

namespace kb {

struct Mismatch {
    Seat peer;
    Tick tick;
    Difference difference;
    Kart own; // the kart that differs, if one does
    Kart theirs;
};

class HashCheck {
public:
    static constexpr int32_t kInterval = kTickRate;
    static constexpr int32_t kKeptTicks = 8 * kInterval; // of worlds, for a slow peer's answer

    // The worlds are the peer's sure ones, of every tick.
    explicit HashCheck(const Worlds& worlds) : m_worlds(worlds) {}

    void noteNewWorld();
    void take(const Checksum& checksum);
    // False if it is malformed.
    bool take(const Evidence& evidence);

    std::vector<ClientMessage> takeMessages() { return std::exchange(m_messages, {}); }
    // Those that a peer's hash has newly vouched for.
    int32_t takeCheckedTicks() { return std::exchange(m_checkedTicks, 0); }
    const std::optional<Mismatch>& mismatch() const { return m_mismatch; }

private:
    const World* worldAt(Tick tick) const;
    void compare();
    void sendEvidence(Tick last);

    const Worlds& m_worlds;
    std::deque<Checksum> m_theirs; // of ticks yet to be reached here
    std::map<Seat, std::vector<World>> m_evidence;
    std::optional<Tick> m_lastChecked;
    std::optional<Checksum> m_firstWrong;
    std::optional<Mismatch> m_mismatch;
    std::vector<ClientMessage> m_messages;
    int32_t m_checkedTicks = 0;
};

} // namespace kb
