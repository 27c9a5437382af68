// Getting back into a room: to the player slot of an app that was killed, or as a host who left.

#include "app/match/director.h"

#include "tuning/input_error.h"

namespace kb {
namespace {

bool hasJoined(const Standing& standing)
{
    return !standing.roomCode.empty();
}

// An unreachable server, or one that turns the connection away, may still hold the slot.
bool wasTokenRejected(const Standing& standing)
{
    return !hasJoined(standing) && standing.status == Status::Ended &&
           standing.endReason == EndReason::MatchEnded;
}

} // namespace

const SlotStore::Record* Director::getSlotOffer() const
{
    return m_slotOffer && QDateTime::currentDateTimeUtc() < m_slotOffer->expiresAt ? &*m_slotOffer
                                                                                   : nullptr;
}

void Director::resumeOfferedSlot()
{
    if (!m_slotOffer) {
        return;
    }
    const SavedSlot offered = m_slotOffer->slot;
    leave();
    if (m_slotStore.claimOrphan({}, [&](const SavedSlot& slot) { return slot == offered; })) {
        connectToRoom({.address = offered.requestedAddress, .resumedSlot = offered});
    } else {
        m_plan = {.resumedSlot = offered};
        m_view.menus().show(Menus::SlotLost, kSlotLostMessage);
    }
}

bool Director::hasLostResumedSlot(const Standing& standing) const
{
    return m_plan.resumedSlot && wasTokenRejected(standing);
}

void Director::joinAsNewPlayer()
{
    Plan plan = m_plan;
    if (const std::optional<SavedSlot> slot = std::exchange(plan.resumedSlot, std::nullopt)) {
        plan.address = slot->roomAddress;
    }
    leave();
    connectToRoom(plan);
}

// A local server ends with this app, so its slots cannot be resumed.
void Director::saveSlot()
{
    if (!m_live || m_localServer) {
        return;
    }
    const Standing standing = m_live->standing();
    if (standing.status == Status::Ended) {
        closeSavedSlot();
    } else if (standing.status == Status::Playing && standing.token) {
        try {
            m_slotStore.save({.roomAddress = m_live->roomAddress(),
                              .requestedAddress = m_plan.address,
                              .playerName = m_preferences.get().name,
                              .token = *standing.token,
                              .reconnectTimeout = std::chrono::ceil<std::chrono::milliseconds>(
                                  standing.reconnectTimeout)});
        } catch (const InputError& error) {
            m_slotSaveTimer.stop();
            emit noticed(QString("You could not rejoin after a crash. ") + error.what(), true);
        }
    }
}

void Director::closeSavedSlot()
{
    m_slotSaveTimer.stop();
    if (m_live && (hasJoined(m_live->standing()) || wasTokenRejected(m_live->standing()))) {
        m_slotStore.remove();
    } else {
        m_slotStore.release();
    }
}

const Plan* Director::getReturnOffer() const
{
    return m_returnOffer &&
                   (!m_returnOffer->isOnLocalServer || findLocalServer(m_returnOffer->plan.address))
               ? &m_returnOffer->plan
               : nullptr;
}

void Director::returnToOfferedRoom()
{
    if (const Plan* offer = getReturnOffer()) {
        enter(Plan(*offer));
    }
}

// Call it before the live match is destroyed. The host's role has passed on by the time that a host
// returns, so the offered room counts as hosted too.
void Director::updateReturnOffer()
{
    if (!m_live) {
        return;
    }
    const Standing standing = m_live->standing();
    const QUrl address = hasJoined(standing) ? m_live->roomAddress() : m_plan.address;
    const bool isOfferedRoom = m_returnOffer && m_returnOffer->plan.address == address;
    const bool hasEnded = standing.status == Status::Ended;
    if (!hasEnded && (isOfferedRoom || m_live->isHost()) && m_live->countOtherPlayers() > 0) {
        m_returnOffer = {{.address = address, .password = m_plan.password},
                         m_localServer != nullptr};
    } else if (isOfferedRoom && (hasJoined(standing) || (hasEnded && !m_localServer))) {
        m_returnOffer.reset(); // the room is empty now, or it rejected this player
    }
}

const LocalServer* Director::findLocalServer(const QUrl& address) const
{
    const auto found = std::ranges::find_if(m_servers, [&](const LocalServer& server) {
        return !server.hasEnded() && server.address().port() == address.port() &&
               (address.host() == server.address().host() || address.host() == server.host());
    });
    return found == m_servers.end() ? nullptr : &*found;
}

} // namespace kb
