#include "simulator/invariant_checker.h"

namespace kb {
namespace {

// Plus the longest round trip, as peers advance only once in each when it exceeds their window.
constexpr Time kProgressWindow{1};
// Beyond the reconnect timeout: both ends' timeouts for a silent connection, and a reconnection.
constexpr Time kRecoveryTimeout{20};

} // namespace

void InvariantChecker::onClientAdded(const LabClient& client)
{
    m_clients.emplace_back(client, m_clients.size(), m_worlds, m_violations);
}

void InvariantChecker::onServerTick(const Room& room)
{
    if (!room.isRelaying()) {
        m_worlds.recordAuthoritativeWorld(room.world(), *room.settings().arena);
    }
    m_room.checkRoom(room);
    m_queueSizes.clear();
    for (const ClientInvariants& checked : m_clients) {
        checked.client.getClient().appendQueueSizes(m_queueSizes);
    }
    m_room.checkQueueSizes(m_queueSizes);
}

std::string InvariantChecker::findStalledParty(LabMatch& match) const
{
    const Room* room = match.findRoom();
    int runningCount = 0;
    for (const ClientInvariants& checked : m_clients) {
        if (checked.client.isRunning()) {
            ++runningCount;
            if (!room || !checked.isProgressing(*room)) {
                return checked.client.name + " is not in step with the room";
            }
        }
    }
    return room && room->people() != runningCount ? "the room holds a slot for nobody" : "";
}

void InvariantChecker::checkRecovery(LabMatch& match, Time reconnectTimeout)
{
    Time window = kProgressWindow;
    for (const ClientInvariants& checked : m_clients) {
        const LinkProfile& link = checked.client.machine.player.link().getProfile();
        window = std::max(window, kProgressWindow + fromMilliseconds(link.roundTripMs));
    }
    std::string stalledParty;
    Time elapsed{};
    do {
        std::ranges::for_each(m_clients, &ClientInvariants::beginProgressWindow);
        match.play(window);
        elapsed += window;
        stalledParty = findStalledParty(match);
    } while (!stalledParty.empty() && elapsed < reconnectTimeout + kRecoveryTimeout);
    m_violations.require(stalledParty.empty(), "progress", "{:.0f} s after the last fault, {}",
                         elapsed.count(), stalledParty);
}

void InvariantChecker::checkOutcome(const LabMatch& match, Time reconnectTimeout)
{
    for (const ClientInvariants& checked : m_clients) {
        checked.checkOutcome(reconnectTimeout, m_kickedNames.contains(checked.client.name));
    }
    checkFractions(match.report(), m_violations);
    m_violations.require(match.getEscapeCount() == 0, "escape",
                         "{} karts or shots passed through a solid", match.getEscapeCount());
    for (const ClientInvariants& checked : m_clients) {
        if (!getViolation()) {
            checked.checkRecording();
        }
    }
}

} // namespace kb
