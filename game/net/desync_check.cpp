#include "net/desync_check.h"

#include "net/partial_world.h"
#include "wire/sketch.h"

namespace kb {
namespace {

constexpr size_t kMostKept = 1024;

} // namespace

void DesyncCheck::add(const AppliedTick& applied)
{
    if (!m_applied.empty() &&
        (m_applied.back().tick + 1 != applied.tick || m_applied.size() == kMostKept)) {
        m_applied.clear();
    }
    m_applied.push_back(applied);
}

DesyncCheck::Result DesyncCheck::check(const World& from, const World& to,
                                       std::span<const Event> told, Seat own, const Arena& arena,
                                       const TuningTimeline& tunings)
{
    while (!m_applied.empty() && m_applied.front().tick <= from.tick) {
        m_applied.pop_front();
    }
    if (m_applied.empty() || m_applied.front().tick != from.tick + 1 ||
        m_applied.back().tick < to.tick) {
        return {};
    }
    m_world = from;
    m_events.clear();
    m_commands.clear();
    for (const AppliedTick& applied : m_applied) {
        if (applied.tick > to.tick) {
            break;
        }
        if (applied.inputs.size() != m_world.karts.size()) {
            return {};
        }
        m_commands.insert(m_commands.end(), applied.commands.begin(), applied.commands.end());
        stepKnown(m_world, applied.inputs, applied.commands, arena, tunings.at(applied.tick),
                  m_events);
    }
    return isCrowd(to) ? checkSheltered(from, to, told, own)
                       : Result{true, firstDifference(m_world, to), &m_world};
}

DesyncCheck::Result DesyncCheck::checkSheltered(const World& from, const World& to,
                                                std::span<const Event> told, Seat own)
{
    const SeatSet sheltered = shelteredKarts({from, to, m_world, told, m_events, m_commands});
    World known = to;
    for (const Seat seat : sheltered) {
        Kart& kart = known.karts[seat] = m_world.karts[seat];
        kart.kills = to.karts[seat].kills; // these can change far away
        kart.score = to.karts[seat].score;
    }
    m_world = std::move(known);
    return {sheltered.has(own), firstDifference(m_world, to), &m_world};
}

} // namespace kb
