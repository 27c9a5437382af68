#include "net/room/backlog.h"

#include "wire/sketch.h"

namespace kb {
namespace {

constexpr size_t kMostInFlight = 40; // snapshots on the WebSocket: two seconds
// Ten seconds of snapshots. A client that acknowledges none for eight is dropped.
constexpr size_t kMaxUnacknowledgedCount = 200;
constexpr size_t kUsualMostEvents = 32; // in a round trip

} // namespace

void Backlog::noteTick(const AppliedTick* inspected, const Events& events, bool missedInput)
{
    m_missedInputs = uint16_t(m_missedInputs + int(missedInput));
    m_events.reserve(kUsualMostEvents);
    for (const Event& event : events) {
        // A client sees a shot by its projectile.
        if (event.kind != Event::Kind::Shot && m_events.size() < kMaxEventsInState) {
            m_events.push_back(event);
        }
    }
    if (!inspected || m_ticks.size() == kMaxAppliedTicks) {
        m_ticks.clear();
    }
    if (inspected) {
        m_ticks.push_back(*inspected);
    }
}

bool Backlog::acknowledge(Tick tick)
{
    const auto later = std::ranges::upper_bound(m_inFlight, tick, std::less(), &Sent::tick);
    if (later == m_inFlight.begin() || (later - 1)->tick != tick) {
        return false;
    }
    m_acknowledged = *(later - 1);
    m_inFlight.erase(m_inFlight.begin(), later);
    std::erase_if(m_events, [&](const Event& event) { return event.tick <= tick; });
    std::erase_if(m_ticks, [&](const AppliedTick& applied) { return applied.tick <= tick; });
    return true;
}

void Backlog::forgetBaselines()
{
    m_acknowledged.reset();
    for (Sent& sent : m_inFlight) {
        sent.isUsable = false;
    }
}

bool Backlog::isClogged() const
{
    return size_t(std::ranges::count(m_inFlight, Delivery::Reliable, &Sent::delivery)) >=
           kMostInFlight;
}

void Backlog::appendQueueSizes(QueueSizes& sizes) const
{
    sizes.insert(sizes.end(), {{"unacknowledged snapshots", m_inFlight.size()},
                               {"unacknowledged events", m_events.size()},
                               {"unacknowledged ticks", m_ticks.size()}});
}

// What follows a snapshot in the stream cannot arrive without it.
const Backlog::Sent* Backlog::baselineFor(Delivery wanted) const
{
    if (wanted == Delivery::Reliable && !m_inFlight.empty() && m_inFlight.back().isUsable &&
        m_inFlight.back().delivery == Delivery::Reliable) {
        return &m_inFlight.back();
    }
    return m_acknowledged ? &*m_acknowledged : nullptr;
}

bool Backlog::composeSteps(const World& world, StepLog& log, Delivery wanted, Snapshot& snapshot,
                           Feed& feed)
{
    const Sent* baseline = baselineFor(wanted);
    if (!baseline || world.tick - baseline->tick > kMostSteps || isCrowd(world)) {
        return false;
    }
    snapshot.state.reserve(kUsualMostBytes);
    snapshot.state = log.coded(baseline->tick, world);
    finish({world.tick}, baseline, snapshot, feed);
    return true;
}

void Backlog::composeState(Edition& edition, const Interest::Viewer& viewer, Delivery wanted,
                           Snapshot& snapshot, Feed& feed)
{
    const World& world = *edition.world();
    const Sent* sent = baselineFor(wanted);
    // The client may have later snapshots than the acknowledged one, and so have discarded it.
    const int32_t maxAge = wanted == Delivery::Datagram ? kSnapshotHistoryTicks : kOldestBaseline;
    const bool isFit = sent && sent->world && world.tick - sent->tick <= maxAge;
    const World* baseline = isFit ? sent->world.get() : nullptr;
    const bool inCrowd = isCrowd(world);
    if (inCrowd) {
        m_interest.look(world, baseline, viewer, m_ownEdition.begin());
    }
    m_told.clear();
    std::ranges::copy_if(m_events, std::back_inserter(m_told), [&](const Event& event) {
        return (!baseline || event.tick > baseline->tick) && event.tick <= world.tick &&
               (!inCrowd || m_interest.wants(event));
    });
    Edition& told = inCrowd ? m_ownEdition : edition;
    snapshot.state = told.coded(m_told, baseline);
    finish({world.tick, told.world()}, isFit ? sent : nullptr, snapshot, feed);
    if (inCrowd) {
        std::ranges::for_each(feed.ticks, [&](AppliedTick& each) { m_interest.thin(each); });
    }
}

void Backlog::finish(Sent sent, const Sent* baseline, Snapshot& snapshot, Feed& feed)
{
    std::ranges::copy_if(m_ticks, std::back_inserter(feed.ticks), [&](const AppliedTick& applied) {
        return (!baseline || applied.tick > baseline->tick) && applied.tick <= sent.tick;
    });
    snapshot.isSteps = !sent.world;
    snapshot.missedInputs = baseline && baseline->missedInputs == m_missedInputs
                                ? std::nullopt
                                : std::optional(m_missedInputs);
    sent.missedInputs = m_missedInputs;
    m_inFlight.push_back(std::move(sent));
}

std::shared_ptr<const World> Backlog::takeEvidence()
{
    std::shared_ptr<const World> world = m_inFlight.empty() ? nullptr : m_inFlight.front().evidence;
    if (world) {
        m_inFlight.clear();
    }
    return world;
}

// An acknowledgement may still come for a datagram that is too old to be a baseline, so only its
// worlds are released.
void Backlog::noteSent(Delivery delivery, size_t bytesButFeed)
{
    m_interest.noteSent(bytesButFeed);
    m_inFlight.back().delivery = delivery;
    for (Sent& sent : m_inFlight) {
        if (m_inFlight.back().tick - sent.tick <= kSnapshotHistoryTicks) {
            break;
        }
        if (sent.delivery == Delivery::Datagram) {
            sent.world = sent.evidence = nullptr;
        }
    }
    if (m_inFlight.size() > kMaxUnacknowledgedCount) {
        const auto lost = std::ranges::find(m_inFlight, Delivery::Datagram, &Sent::delivery);
        m_inFlight.erase(lost == m_inFlight.end() ? m_inFlight.begin() : lost);
    }
}

} // namespace kb
