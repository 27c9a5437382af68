#include "net/client/peer_replica.h"

#include "net/view.h"
#include "sim/step.h"

namespace kb {
namespace {

constexpr int32_t kRollbackWindow = 20; // ticks
constexpr int32_t kLongestDelay = 60;
constexpr Time kDelayPause{0.25}; // between changes of one tick
constexpr Time kHeartbeat{0.05};

// Lockstep stands still for any input that is late, so its delay covers most of the jitter too.
constexpr double kLockstepSpreads = 2;
constexpr double kLockstepMargin = 2; // ticks

} // namespace

PeerReplica::PeerReplica(Surroundings surroundings, TuningTimeline tunings, const State& first,
                         Netcode netcode, Time arrival, Time roundTrip)
    : Replica(std::move(surroundings), std::move(tunings), first, netcode),
      m_start(first.world.tick),
      m_window(netcode == Netcode::Rollback ? kRollbackWindow : 0),
      m_delaySetAt(arrival),
      m_clock(m_start, arrival),
      m_lastInput(m_start),
      m_lastHeard(m_start),
      m_lastStreamed(m_start),
      m_lastSent(m_start),
      m_sentAt(arrival),
      m_state(first)
{
    m_roundTrips.add(roundTrip / kTickTime, arrival);
}

bool PeerReplica::resume(const World& start, const TuningTimeline& tunings)
{
    if (start.tick != m_start) {
        return false;
    }
    for (const TuningChange& change : tunings.changes()) {
        if (change.number > m_tunings.newest().number) {
            Replica::take(change);
        }
    }
    m_lastStreamed = m_lastHeard;
    return true;
}

bool PeerReplica::take(const Session::Arrival& arrival, Time /*now*/)
{
    if (const auto* relayed = std::get_if<Relayed>(&arrival.message)) {
        return takeRelayed(*relayed, arrival.at);
    }
    if (const auto* checksum = std::get_if<Checksum>(&arrival.message)) {
        m_hashCheck.take(*checksum);
    }
    const auto* evidence = std::get_if<Evidence>(&arrival.message);
    return !evidence || m_hashCheck.take(*evidence);
}

bool PeerReplica::takeRelayed(const Relayed& relayed, Time arrival)
{
    const std::optional<Feed> feed = decodeFeed(relayed.feed);
    if (!feed) {
        return false;
    }
    takeMeasurements(feed->measurements);
    if (const Tick heard = relayed.heard.near(m_lastHeard);
        heard > m_lastHeard && heard <= m_lastInput) {
        const Time trip = arrival - m_inputs[m_lastHeard + 1].takenAt;
        m_roundTrips.add(trip / kTickTime, arrival);
        m_monitor.noteTrip({.roundTrip = trip});
        m_clock.noteAdvantage(double(relayed.advantage) / Relayed::kStepsPerTick);
        m_lastHeard = heard;
        m_lastStreamed = std::max(m_lastStreamed, heard);
    }
    if (relayed.ticks.empty() || relayed.ticks.back().tick <= lastKnown() ||
        lacksTuning(relayed.tuningNumber, relayed.ticks.back().tick)) {
        return true;
    }
    for (const AppliedTick& applied : relayed.ticks) {
        if (applied.inputs.size() != confirmed().karts.size() || applied.tick > m_lastInput) {
            return false;
        }
        if (applied.tick == lastKnown() + 1) {
            m_known.push_back(applied);
        }
    }
    return true;
}

void PeerReplica::adjustDelay(Time now)
{
    double wanted = fromMilliseconds(m_with.settings.local["net.input_delay"]) / kTickTime;
    if (m_window == 0) {
        wanted = std::max(wanted, m_roundTrips.median() + kLockstepSpreads * m_roundTrips.spread() +
                                      kLockstepMargin);
    }
    const int32_t ticks = std::min(rounded(float(wanted)), kLongestDelay);
    if (m_lastInput == m_start) {
        m_delay = ticks;
    } else if (now - m_delaySetAt >= kDelayPause && std::abs(wanted - m_delay) > 0.75) {
        m_delay += std::clamp(ticks - m_delay, -1, 1);
        m_delaySetAt = now;
    }
}

// With no referee and no delay between the karts, a bullet hits what is in its way.
void PeerReplica::confirmNext()
{
    AppliedTick applied = std::move(m_known.front());
    m_known.pop_front();
    const Tuning& tuning = m_stepTunings.at(applied.tick);
    findDirectHits(confirmed(), *m_with.arena, tuning, applied.commands);
    m_state.events.clear();
    step(m_state.world, applied.inputs, applied.commands, *m_with.arena, tuning, m_state.events);

    const auto isShot = [](const Event& event) { return event.kind == Event::Kind::Shot; };
    m_shots.clear();
    std::ranges::copy_if(m_state.events, std::back_inserter(m_shots), isShot);
    std::erase_if(m_state.events, isShot);
    m_state.bits = {};
    m_with.observers.tell(&ClientObserver::onApplied, applied);
    m_monitor.noteSnapshot({confirmed(), m_state, 0, {}, std::nullopt}, m_predictor);
    confirm(m_state, HashCheck::kKeptTicks);
    m_hashCheck.noteNewWorld();
}

void PeerReplica::runTick(Driver& driver, Time now)
{
    const Tick tick = predicted().tick + 1;
    if (m_lastInput < tick + m_delay) {
        const Input input = askDriver(driver);
        while (m_lastInput < tick + m_delay) {
            m_inputs.claim(++m_lastInput) = {input, now};
        }
    }
    m_monitor.notePeerTick(kTickTime * m_delay, std::exchange(m_stood, {}));
    if (m_known.empty()) {
        predict(m_inputs[tick].input, 0);
        return;
    }
    confirmNext();
    reconcile({tick}, 0);
    m_events = m_shots;
    showTick(0);
}

void PeerReplica::drive(Driver& driver, Time now, Delivery delivery, Outbox& outbox)
{
    adjustDelay(now);
    while (m_lastInput < m_start + m_delay) { // or in lockstep no first tick could come
        m_inputs.claim(++m_lastInput) = {confirmed().karts[m_with.seat].input, now};
    }
    const Moment drawn = m_clock.at(now) - 1;
    while (!m_known.empty() && confirmed().tick < predicted().tick) {
        beginCorrection(drawn, 0);
        confirmNext();
    }
    reconcile(drawn, 0);

    const Time elapsed = now - m_clock.getLastAdvanceTime();
    const Time stalled = m_clock.advance(now, lastKnown() + m_window);
    m_monitor.recordPeerTime(elapsed, stalled);
    m_stood += stalled;
    while (predicted().tick < m_clock.at(now).tick) {
        runTick(driver, now);
    }
    sendInputs(now, delivery, outbox);
    for (ClientMessage& message : m_hashCheck.takeMessages()) {
        outbox.claim() = std::move(message);
    }
    m_monitor.noteHashCheck(m_hashCheck.takeCheckedTicks(), mismatch(), confirmed().tick);
}

// No input may be lost, so whatever the relay is not sure to get goes again, oldest first.
void PeerReplica::sendInputs(Time now, Delivery delivery, Outbox& outbox)
{
    if (m_lastSent == m_lastInput && now - m_sentAt < kHeartbeat) {
        return;
    }
    PeerInputs message{.first = ShortTick(m_lastStreamed + 1),
                       .acknowledged = ShortTick(lastKnown())};
    Tick tick = m_lastStreamed;
    while (tick < m_lastInput && message.inputs.size() < kMaxRelayedTicks) {
        message.inputs.push_back(m_inputs[++tick].input);
    }
    m_lastStreamed = delivery == Delivery::Reliable ? tick : m_lastStreamed;
    m_lastSent = m_lastInput;
    m_sentAt = now;
    outbox.claim() = std::move(message);
}

void PeerReplica::draw(Time now, Frame& frame) const
{
    m_painter.draw(m_clock.at(now) - 1, 0, frame);
}

} // namespace kb
