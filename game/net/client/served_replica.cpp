#include "net/client/served_replica.h"

#include "net/room/input_queue.h"
#include "sim/step.h"

namespace kb {
namespace {

constexpr int32_t kHitchTicks = 2;   // this far behind the clock, the client has stood still
constexpr int32_t kLongestPause = 6; // ticks to wait for a clock that jumped back; more are undone

} // namespace

ServedReplica::ServedReplica(Surroundings surroundings, TuningTimeline tunings, const State& first,
                             Time arrival, Time roundTrip)
    : Replica(std::move(surroundings), std::move(tunings), first, Netcode::Server),
      m_clocks(first.world.tick, arrival, roundTrip, m_with.settings.local),
      m_input(first.world.karts[m_with.seat].input)
{
    m_state.events.reserve(kMostSteps);
    // Inputs for earlier ticks could only be late.
    m_predictor.moveTo(m_clocks.present(arrival).tick);
}

void ServedReplica::keepInput(const TickInput& input)
{
    if (m_inputs.size() == kMaxInputsInMessage) {
        m_inputs.erase(m_inputs.begin());
    }
    m_inputs.push_back(input);
    m_unsent = std::min(m_unsent + 1, int32_t(m_inputs.size()));
}

void ServedReplica::forgetInputs()
{
    m_inputs.clear();
    m_unsent = 0;
    m_lastHeard.reset();
}

// Ticks that were slept through get the input that the server will have used for them.
void ServedReplica::catchUp(Time now)
{
    const Time gap = now - std::exchange(m_lastUpdate, now).value_or(now);
    const bool hitched = gap > kTickTime * kHitchTicks;
    if (hitched) {
        m_monitor.noteFrameTime(gap);
    }
    const Tick due = m_clocks.present(now).tick;
    if (m_predictor.inputTick() - due > kLongestPause) {
        m_predictor.moveTo(due);
        forgetInputs();
    } else if (due - m_predictor.inputTick() > kLongestPrediction) {
        m_predictor.moveTo(due - kLongestPrediction);
        m_input = m_input.released();
        forgetInputs();
    }
    if (due - m_predictor.inputTick() <= kHitchTicks) {
        return;
    }
    for (Tick tick = std::max(confirmed().tick, due - kLongestPrediction);
         hitched && tick <= due + kLongestPause; ++tick) {
        m_monitor.noteHitch(tick);
    }
    for (int32_t missing = 1; m_predictor.inputTick() + 1 < due; ++missing) {
        m_events.clear();
        m_input = standInFor(m_input, missing);
        m_predictor.advance(m_input, m_events);
        keepInput({m_input, m_painter.claimAt({m_predictor.inputTick()}, m_clocks.viewDelay(now))});
    }
}

const World* ServedReplica::findSnapshot(ShortTick tick) const
{
    const auto found = std::ranges::lower_bound(m_snapshots, tick.near(confirmed().tick),
                                                std::less(), &World::tick);
    return found != m_snapshots.end() && ShortTick(found->tick) == tick ? &*found : nullptr;
}

bool ServedReplica::take(const Session::Arrival& arrival, Time now)
{
    const auto* snapshot = std::get_if<Snapshot>(&arrival.message);
    if (!snapshot) {
        return false;
    }
    if (snapshot->isSteps && !m_takesSteps) {
        return true;
    }
    const BaselineFinder find = [&](ShortTick tick) { return findSnapshot(tick); };
    const Decoded decoded = snapshot->isSteps
                                ? decodeSteps(snapshot->state, find, m_steps, m_state.bits)
                                : decodeState(snapshot->state, find, m_state);
    if (decoded != Decoded::Fine) {
        m_needsFullState = decoded == Decoded::NoBaseline;
        return m_needsFullState;
    }
    const World& world = m_state.world;
    const Tick tick = snapshot->isSteps ? m_steps.last : world.tick;
    if (tick <= confirmed().tick ||
        (snapshot->tuningNumber && lacksTuning(*snapshot->tuningNumber, tick))) {
        return true;
    }
    if (snapshot->isSteps && !takeSteps()) {
        m_takesSteps = false;
        m_wentAstray = true;
        return true;
    }
    if (world.karts.size() != confirmed().karts.size() ||
        world.pads.size() != confirmed().pads.size() || world.karts[m_with.seat].isSketch ||
        !takeFeed(*snapshot)) {
        return false;
    }
    m_needsFullState = false;
    takeNewState(*snapshot, arrival, now);
    return true;
}

// False if they do not lead to the server's world.
bool ServedReplica::takeSteps()
{
    World& world = copyInto(m_state.world, confirmed());
    m_state.events.clear();
    while (world.tick < m_steps.last) {
        const AppliedTick& applied = m_steps.at(world.tick + 1);
        step(world, applied.inputs, applied.commands, *m_with.arena, m_stepTunings.at(applied.tick),
             m_state.events);
    }
    std::erase_if(m_state.events, [](const Event& each) { return each.kind == Event::Kind::Shot; });
    return m_steps.leadTo(world);
}

// A snapshot tells all since its baseline, which may be older than the newest one here.
bool ServedReplica::takeFeed(const Snapshot& snapshot)
{
    const std::optional<Feed> feed = decodeFeed(snapshot.feed);
    if (!feed) {
        return false;
    }
    for (const AppliedTick& applied : feed->ticks) {
        if (applied.tick > confirmed().tick) {
            if (!snapshot.isSteps) {
                m_desyncCheck.add(applied);
            }
            m_with.observers.tell(&ClientObserver::onApplied, applied);
        }
    }
    takeMeasurements(feed->measurements);
    return true;
}

// Naming the field that made a checksum wrong takes the inspection feed.
DesyncCheck::Result ServedReplica::checkState()
{
    DesyncCheck::Result result = m_desyncCheck.check(confirmed(), m_state.world, m_state.events,
                                                     m_with.seat, *m_with.arena, m_stepTunings);
    if (std::exchange(m_wentAstray, false) && !result.difference) {
        result.difference = {"the checksum"};
    }
    return result;
}

void ServedReplica::takeNewState(const Snapshot& snapshot, const Session::Arrival& arrival,
                                 Time now)
{
    const World& world = m_state.world;
    std::erase_if(m_state.events, [&](const Event& each) { return each.tick <= confirmed().tick; });
    beginCorrection(m_clocks.drawn(now), m_clocks.viewDelay(now));
    for (const Receipt& receipt : snapshot.receipts) {
        if (const auto trip = m_clocks.noteReceipt(receipt, world.tick, arrival.at)) {
            m_monitor.noteTrip(*trip);
            m_lastHeard = receipt.first.near(world.tick) + (trip->ticks - 1);
        }
    }
    const uint16_t missedBefore =
        std::exchange(m_missedInputs, snapshot.missedInputs.value_or(m_missedInputs));
    const DesyncCheck::Result check = snapshot.isSteps ? DesyncCheck::Result{true} : checkState();
    m_monitor.noteSnapshot({confirmed(), m_state, uint16_t(m_missedInputs - missedBefore),
                            m_clocks.noteSnapshot(world.tick, arrival.at), check},
                           m_predictor);
    m_state.bits.header +=
        int(8 * (arrival.parcel.bytes - snapshot.state.size() - snapshot.feed.size()));
    confirm(m_state, kSnapshotHistoryTicks);
}

void ServedReplica::drive(Driver& driver, Time now, Delivery delivery, Outbox& outbox)
{
    if (confirmed().tick > m_predictor.inputTick()) {
        forgetInputs();
    }
    reconcile(m_clocks.drawn(now), m_clocks.viewDelay(now));
    m_clocks.steer(now, predicted().karts[m_with.seat].onTrack(), m_with.settings.local);
    catchUp(now);

    while (m_predictor.inputTick() < m_clocks.present(now).tick) {
        const double viewDelay = m_clocks.viewDelay(now);
        m_input = askDriver(driver);
        predict(m_input, viewDelay);
        keepInput({m_input, m_with.settings.switches.lagCompensation
                                ? m_painter.claimAt({m_predictor.inputTick()}, viewDelay)
                                : ViewClaim{}});
        m_monitor.noteFrame(m_clocks.interpolated(now).tick >= confirmed().tick,
                            m_clocks.interpolationDelay());
    }
    if (m_unsent >= kInputBatch) {
        ClientMessage& message = outbox.claim();
        if (!std::holds_alternative<Controls>(message)) {
            message = Controls{};
        }
        fillControls(std::get<Controls>(message), delivery, now);
    }
}

// A datagram repeats all that the server is not known to have, so the next makes a lost one good.
void ServedReplica::fillControls(Controls& controls, Delivery delivery, Time now)
{
    const Tick last = m_predictor.inputTick();
    const int32_t fresh = std::exchange(m_unsent, 0);
    const int32_t unheard =
        last - std::max(m_lastHeard.value_or(confirmed().tick), confirmed().tick);
    const int32_t count = delivery == Delivery::Datagram
                              ? std::clamp(unheard, fresh, int32_t(m_inputs.size()))
                              : fresh;
    m_clocks.noteSent(last + 1 - fresh, fresh, now);
    controls.first = ShortTick(last + 1 - count);
    controls.ticks.reserve(kMaxInputsInMessage);
    controls.ticks.assign(m_inputs.end() - count, m_inputs.end());
    controls.acknowledged = ShortTick(confirmed().tick);
    controls.needsFullState = m_needsFullState;
    controls.takesSteps = m_takesSteps;
    controls.repeated = count - fresh;
}

void ServedReplica::draw(Time now, Frame& frame) const
{
    m_painter.draw(m_clocks.drawn(now), m_clocks.viewDelay(now), frame);
}

} // namespace kb
