#include "net/room/guest.h"

namespace kb {
namespace {

constexpr int32_t kDeafTicks = 8 * kTickRate;
constexpr int32_t kLaneSilenceTicks = kTickRate / 4;

// A message counts once for each KiB begun. Play needs under 70 a second, and an outage saves some
// seconds of them up.
constexpr Rate kMessageRate{240, 1000};
constexpr Rate kChatRate{1, 5};

} // namespace

Guest::Guest(PeerId peer, Inspect inspect, MatchEpoch epoch, Tick now)
    : inspect(inspect),
      m_peer(peer),
      m_epoch(epoch),
      m_lastHeard(now),
      m_acknowledged(now),
      m_messages(kMessageRate),
      m_chat(kChatRate),
      m_newestInput(now)
{}

bool Guest::countMessage(size_t bytes, Tick tick, Time now)
{
    m_lastHeard = tick;
    const size_t count = 1 + bytes / 1024;
    return m_messages.spend(double(count), now);
}

bool Guest::noteWay(std::optional<uint16_t> serial, Delivery delivery, Tick now)
{
    if (serial && m_serial && int16_t(*serial - *m_serial) <= 0) {
        return false;
    }
    m_serial = serial;
    m_onLaneAt = delivery == Delivery::Datagram && welcomed ? std::optional(now) : std::nullopt;
    return true;
}

// A client takes datagrams as proof that its own arrive, so they stop when those do.
Delivery Guest::wayBack(Tick now) const
{
    return m_onLaneAt && now - *m_onLaneAt <= kLaneSilenceTicks ? Delivery::Datagram
                                                                : Delivery::Reliable;
}

void Guest::noteControls(const Controls& controls, Tick now, Time sinceTick)
{
    const Tick first = controls.first.near(now) + controls.repeated;
    const Time early = kTickTime * (first - now) - sinceTick;
    std::vector<Receipt>& receipts = std::get<Snapshot>(m_snapshot).receipts;
    if (receipts.size() == kMaxReceipts) {
        receipts.erase(receipts.begin());
    }
    receipts.push_back({ShortTick(first), rounded(toMilliseconds(early))});
    m_sample.lower(Series::InputLead, toMilliseconds(early));

    const Tick acknowledged = controls.acknowledged.near(now);
    const bool isNews = m_backlog.acknowledge(acknowledged);
    m_acknowledged = isNews ? acknowledged : m_acknowledged;
    const Tick end = controls.first.near(now) + int32_t(controls.ticks.size());
    const auto ahead = int16_t(std::clamp(end - m_acknowledged, 0, kOldestBaseline));
    if (end < std::exchange(m_newestInput, end)) {
        m_horizons.fill(0); // inputs that are taken back explain no delay
    }
    m_horizons[m_controlsCount++ % m_horizons.size()] = ahead;
    m_horizon = std::ranges::max(m_horizons);
    if (isNews) {
        m_newsDelays[m_newsCount++ % m_newsDelays.size()] = ahead;
    }
    m_takesSteps = controls.takesSteps;
    if (controls.needsFullState) {
        m_backlog.forgetBaselines();
    }
}

void Guest::noteTick(const AppliedTick& applied, const Events& events, bool missedInput)
{
    m_missedSinceSample += int32_t(missedInput);
    m_backlog.noteTick(inspect.ticks ? &applied : nullptr, events, missedInput);
}

void Guest::relay(const Measurements& measurements)
{
    if (inspect.players) {
        m_feed.measurements.append(measurements, kMaxMeasurements);
    }
}

bool Guest::sendSteps(Venue& venue, const World& world, StepLog& log, const TuningChange& tuning)
{
    const Delivery wanted = wayBack(world.tick);
    if (!m_takesSteps ||
        !m_backlog.composeSteps(world, log, wanted, std::get<Snapshot>(m_snapshot), m_feed)) {
        return false;
    }
    sendSnapshot(venue, wanted, tuning);
    return true;
}

void Guest::sendState(Venue& venue, Edition& edition, Seat seat, const Arena& arena,
                      const TuningChange& tuning)
{
    const auto send = [&](Edition& told, Delivery wanted) {
        m_backlog.composeState(
            told, {seat, followed, m_horizon + kSnapshotInterval, arena, tuning.tuning}, wanted,
            std::get<Snapshot>(m_snapshot), m_feed);
        sendSnapshot(venue, wanted, tuning);
    };
    // A desync is best read on the tick where it began, so that one goes first.
    if (const std::shared_ptr<const World> world =
            m_takesSteps ? nullptr : m_backlog.takeEvidence()) {
        Edition disputed;
        disputed.begin() = *world;
        // Receipts are timed from their snapshot's tick, so they wait for the present one.
        std::vector<Receipt>& receipts = std::get<Snapshot>(m_snapshot).receipts;
        std::vector<Receipt> waiting = std::exchange(receipts, {});
        send(disputed, Delivery::Reliable);
        receipts = std::move(waiting);
        send(edition, Delivery::Reliable);
    } else {
        send(edition, wayBack(edition.world()->tick));
    }
}

void Guest::sendSnapshot(Venue& venue, Delivery wanted, const TuningChange& tuning)
{
    auto& snapshot = std::get<Snapshot>(m_snapshot);
    encode(std::exchange(m_feed, {}), snapshot.feed);
    snapshot.tuningNumber =
        wanted == Delivery::Datagram ? std::optional(uint8_t(tuning.number)) : std::nullopt;
    snapshot.epoch = wanted == Delivery::Datagram ? std::optional(m_epoch) : std::nullopt;
    const Parcel sent = venue.sendMessage(m_peer, m_snapshot, wanted);
    m_backlog.noteSent(sent.delivery, sent.framedBytes(false) - snapshot.feed.size());
    snapshot.receipts.clear();
}

void Guest::startAfresh(MatchEpoch epoch, Tick now)
{
    m_epoch = epoch;
    welcomed = false;
    m_backlog = {};
    m_onLaneAt.reset();
    m_lastHeard = m_acknowledged = now;
}

bool Guest::isGone(Tick now) const
{
    return kTickTime * (now - m_lastHeard) > kSilenceLimit || now - m_acknowledged > kDeafTicks;
}

Sample Guest::takeSample(Tick now, Seat seat)
{
    m_sample.tick = now;
    m_sample.seat = seat;
    m_sample.set(Series::LateInputs, float(std::exchange(m_missedSinceSample, 0)));
    return std::exchange(m_sample, {});
}

} // namespace kb
