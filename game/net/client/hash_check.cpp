#include "net/client/hash_check.h"

#include "sim/rules.h"

namespace kb {
namespace {

constexpr size_t kMostWaiting = 64;
constexpr int32_t kEvidencePatience = 4 * kTickRate; // its sender may have lost its connection

} // namespace

const World* HashCheck::worldAt(Tick tick) const
{
    const int32_t index = tick - m_worlds.front().tick;
    return index >= 0 && index < std::ssize(m_worlds) ? &m_worlds[index] : nullptr;
}

void HashCheck::noteNewWorld()
{
    const World& world = m_worlds.back();
    if (world.tick.count % kInterval == 0) {
        m_messages.emplace_back(Checksum{.tick = world.tick,
                                         .hash = hashWorld(world),
                                         .isBetweenRounds = isBetweenRounds(world.round)});
    }
    compare();
}

void HashCheck::take(const Checksum& checksum)
{
    if (m_theirs.size() < kMostWaiting) {
        m_theirs.push_back(checksum);
    }
    compare();
}

bool HashCheck::take(const Evidence& evidence)
{
    std::vector<World> worlds;
    State state;
    for (const Bytes& bytes : evidence.states) {
        const auto last = [&](ShortTick) { return worlds.empty() ? nullptr : &worlds.back(); };
        if (decodeState(bytes, last, state) != Decoded::Fine ||
            state.world.karts.size() != m_worlds.back().karts.size()) {
            return false;
        }
        worlds.push_back(state.world);
    }
    m_evidence[evidence.seat] = std::move(worlds);
    compare();
    return true;
}

void HashCheck::compare()
{
    const Tick newest = m_worlds.back().tick;
    std::erase_if(m_theirs, [&](const Checksum& theirs) {
        const World* own = m_firstWrong ? nullptr : worldAt(theirs.tick);
        if (own && hashWorld(*own) != theirs.hash) {
            m_firstWrong = theirs;
            sendEvidence(theirs.tick);
        } else if (own && (!m_lastChecked || theirs.tick > *m_lastChecked)) {
            m_checkedTicks += theirs.tick - m_lastChecked.value_or(m_worlds.front().tick);
            m_lastChecked = theirs.tick;
        }
        return theirs.tick <= newest;
    });
    // Not before its own hash was wrong too, which is when its own evidence goes to the others.
    if (!m_firstWrong || m_mismatch) {
        return;
    }
    for (const auto& [peer, worlds] : m_evidence) {
        for (const World& theirs : worlds) {
            const World* own = worldAt(theirs.tick);
            if (const auto difference = own ? firstDifference(*own, theirs) : std::nullopt) {
                const Seat shown = difference->seat == NoSeat ? FirstSeat : difference->seat;
                m_mismatch = {peer, theirs.tick, *difference, own->karts[shown],
                              theirs.karts[shown]};
                return;
            }
        }
    }
    if (newest - m_firstWrong->tick > kEvidencePatience) {
        m_mismatch = {m_firstWrong->seat, m_firstWrong->tick, {"the hash"}};
    }
}

void HashCheck::sendEvidence(Tick last)
{
    Evidence evidence;
    const World* before = nullptr;
    for (Tick tick = last - kInterval; tick <= last; ++tick) {
        if (const World* world = worldAt(tick)) {
            encodeState(*world, {}, std::exchange(before, world), evidence.states.emplace_back());
        }
    }
    m_messages.emplace_back(std::move(evidence));
}

} // namespace kb
