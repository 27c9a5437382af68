#include "net/client/monitor.h"

#include "wire/sketch.h"

namespace kb {
namespace {

bool isSameLife(const Kart& a, const Kart& b)
{
    return a.onTrack() && b.onTrack() && a.life == b.life;
}

// The one of two karts whose timer was set within the span, if any.
const Kart* withFresh(int32_t Kart::* timer, const Divergence& divergence)
{
    for (const Kart* kart : {&divergence.actual, &divergence.predicted}) {
        if (kart->*timer > std::max(kMemoryTicks - divergence.span, 0)) {
            return kart;
        }
    }
    return nullptr;
}

// Motion first: it is what was corrected.
std::string differingField(const Kart& predicted, const Kart& actual, bool inputFirst)
{
    Kart moved = predicted;
    moved.motion = actual.motion;
    return std::string(firstDifference(predicted, inputFirst ? actual : moved).value_or(""));
}

} // namespace

void Monitor::noteTick(const World& predicted, const Kart& base, const Frame& frame)
{
    std::vector<Seen>& seen = m_seen.claim(predicted.tick);
    seen.resize(predicted.karts.size());
    for (Seat seat{}; seat < predicted.endSeat(); ++seat) {
        const DrawnKart& kart = frame.karts[seat];
        seen[seat] = {kart.pose.position, kart.visible() ? kart.state.life : -1, float(kart.delay)};
    }
    const Kart& own = predicted.karts[m_seat];
    seen[m_seat] = {own.position(), isSameLife(own, base) ? own.life : -1};
}

void Monitor::noteHitch(Tick tick)
{
    m_hitches.claim(tick) = true;
}

void Monitor::noteFrame(bool underrun, Time interpolationDelay)
{
    ++m_tally.frames;
    m_tally.underruns += int(underrun);
    m_tally.interpolationDelay.add(toMilliseconds(interpolationDelay));
    m_sample.raise(Series::InterpolationDelay, toMilliseconds(interpolationDelay));
}

void Monitor::noteFrameTime(Time time)
{
    m_sample.raise(Series::FrameTime, toMilliseconds(time));
}

void Monitor::noteTrip(const Clocks::Trip& trip)
{
    m_tally.roundTrip.add(toMilliseconds(trip.roundTrip));
    for (int32_t tick = 0; tick < trip.ticks; ++tick) {
        m_tally.inputLead.add(toMilliseconds(trip.lead + kTickTime * tick));
    }
    m_sample.raise(Series::RoundTrip, toMilliseconds(trip.roundTrip));
    if (trip.ticks > 0) {
        m_sample.lower(Series::InputLead, toMilliseconds(trip.lead));
    }
}

void Monitor::recordPeerTime(Time elapsed, Time stalled)
{
    m_tally.peerTime += elapsed;
    m_tally.stoodStill += std::min(stalled, elapsed);
}

void Monitor::notePeerTick(Time inputDelay, Time stoodStill)
{
    m_tally.inputDelay.add(toMilliseconds(inputDelay));
    m_sample.raise(Series::InputDelay, toMilliseconds(inputDelay));
    m_sample.raise(Series::StoodStill, toMilliseconds(stoodStill));
}

void Monitor::noteHashCheck(int32_t checkedTicks, const std::optional<Mismatch>& mismatch, Tick now)
{
    m_tally.ticksChecked += checkedTicks;
    if (checkedTicks > 0) {
        m_sample.set(Series::Desync, 0);
    }
    if (!mismatch) {
        return;
    }
    ++m_tally.desyncs;
    m_tally.firstDesync = {mismatch->tick, mismatch->difference.field};
    m_measurements.samples.emplace_back(now + 1, m_seat).set(Series::Desync, 1);
    m_measurements.corrections.push_back({.tick = mismatch->tick,
                                          .noticed = now + 1,
                                          .seat = m_seat,
                                          .cause = Cause::Desync,
                                          .other = std::max(mismatch->difference.seat, FirstSeat),
                                          .field = mismatch->difference.field,
                                          .predicted = mismatch->own,
                                          .actual = mismatch->theirs});
}

void Monitor::noteBytes(Series direction, Parcel parcel, Time now)
{
    const bool up = direction == Series::BytesUp;
    const size_t bytes = parcel.framedBytes(up);
    m_tally.messages += int(!up);
    m_tally.datagrams += int(!up && parcel.delivery == Delivery::Datagram);
    (up ? m_tally.bytesUp : m_tally.bytesDown) += int64_t(bytes);

    Traffic& traffic = m_traffic[up ? 1 : 0];
    traffic.messages.claim() = {now, bytes};
    traffic.bytes += bytes;
    for (; now - traffic.messages.front().first >= Time(1); traffic.messages.pop()) {
        traffic.bytes -= traffic.messages.front().second;
    }
    m_sample.set(direction, float(traffic.bytes));
}

void Monitor::countPlay(const World& before, const State& state)
{
    const Kart& old = before.karts[m_seat];
    const Kart& own = state.world.karts[m_seat];
    m_tally.distance += isSameLife(old, own) ? distance(old.position(), own.position()) : 0;
    m_tally.shots += (own.shots - old.shots + kSerialWrap) % kSerialWrap;
    for (const Event& event : state.events) {
        if (event.seat == m_seat) {
            m_tally.hits += int(event.kind == Event::Kind::Hit);
            m_tally.harmlessHits += int(event.kind == Event::Kind::Hit && event.amount == 0);
            m_tally.eliminations += int(event.kind == Event::Kind::Elimination);
        }
    }
    if (own.onTrack() && own.life != old.life) {
        m_measurements.corrections.push_back({.tick = state.world.tick,
                                              .noticed = state.world.tick,
                                              .seat = m_seat,
                                              .cause = Cause::Respawn,
                                              .predicted = own,
                                              .actual = own});
    }
}

void Monitor::measureErrors(const World& truth)
{
    const std::vector<Seen>* seen = m_seen.find(truth.tick);
    for (Seat seat{}; seen && seat < truth.endSeat(); ++seat) {
        const Kart& kart = truth.karts[seat];
        if (!kart.onTrack() || kart.life != (*seen)[seat].life) {
            continue;
        }
        const float error = distance((*seen)[seat].position, kart.position());
        if (seat == m_seat) {
            m_sample.set(Series::PredictionError, error);
            m_tally.predictionError.add(error);
            if (kart.touchTicks > 0 || kart.hurtTicks > 0) {
                m_tally.contactError.add(error);
            }
            continue;
        }
        m_tally.remoteError.add(error);
        if (error >= m_sample.get(Series::RemoteError).value_or(0)) {
            m_sample.set(Series::RemoteError, error);
            m_sample.set(Series::ViewDelay, toMilliseconds(kTickTime * (*seen)[seat].delay));
        }
    }
}

void Monitor::noteCheck(const Arrived& arrived)
{
    const World& truth = arrived.state.world;
    const int32_t ticks = truth.tick - arrived.before.tick;
    m_tally.ticksSeen += ticks;
    // An error that no check covers is put down to a desync only if a check has found one before.
    m_lastCheckPassed = !arrived.check || isCrowd(truth) || m_tally.desyncs == 0;
    if (!arrived.check) {
        return;
    }
    const auto& [covered, difference, simulated] = *arrived.check;
    m_lastCheckPassed = (m_lastCheckPassed || covered) && !difference;
    m_tally.ticksChecked += covered ? ticks : 0;
    if (covered || difference) {
        m_sample.set(Series::Desync, difference ? 1 : 0);
    }
    if (!difference) {
        return;
    }
    ++m_tally.desyncs;
    if (!m_tally.firstDesync) {
        m_tally.firstDesync = {truth.tick, difference->field};
    }
    if (!m_pending || m_pending->cause != Cause::Desync) {
        const Seat shown = difference->seat == NoSeat ? m_seat : difference->seat;
        m_pending = {truth.tick,
                     truth.tick,
                     m_seat,
                     Cause::Desync,
                     shown,
                     {},
                     0,
                     difference->field,
                     (simulated ? *simulated : truth).karts[shown],
                     truth.karts[shown]};
    }
}

Correction Monitor::explain(const Divergence& divergence, bool inputDiffered,
                            bool inputMissed) const
{
    Correction correction{
        .tick = divergence.tick,
        .seat = m_seat,
        .field = differingField(divergence.predicted, divergence.actual, inputDiffered),
        .predicted = divergence.predicted,
        .actual = divergence.actual};
    bool hitched = false;
    for (int32_t back = 0; back < divergence.span; ++back) {
        hitched = hitched || m_hitches.find(divergence.tick - back);
    }
    const Kart* hurt = withFresh(&Kart::hurtTicks, divergence);
    const Kart* touched = withFresh(&Kart::touchTicks, divergence);
    if (divergence.atRespawn) {
        correction.cause = Cause::Respawn;
    } else if (inputDiffered || (inputMissed && !hurt && !touched)) {
        correction.cause = hitched ? Cause::LocalHitch : Cause::LateInput;
    } else if (hurt) {
        correction.cause = Cause::Hit;
        correction.other = hurt->hurtBy;
        correction.weapon = hurt->hurtWith;
    } else if (touched) {
        correction.cause = Cause::Contact;
        correction.other = touched->touchedBy;
    } else if (m_lastCheckPassed) {
        // An error that was under the threshold and has grown past it, or an input sent anew.
        const Correction last = m_last.value_or(Correction{.cause = Cause::LateInput});
        correction.cause = last.cause;
        correction.other = last.other;
        correction.weapon = last.weapon;
    } else {
        // The same start and the same inputs, with nothing from outside, gave another result.
        correction.cause = Cause::Desync;
        correction.other = m_seat;
    }
    return correction;
}

void Monitor::noteSnapshot(const Arrived& arrived, const Predictor& predictor)
{
    const World& truth = arrived.state.world;
    countPlay(arrived.before, arrived.state);
    measureErrors(truth);
    noteCheck(arrived);
    if (const auto divergence =
            m_pending ? std::nullopt : predictor.compare(truth, arrived.before)) {
        // With none missed, the server may still have used an input that was later sent anew.
        bool inputDiffered = false;
        for (int32_t back = 0; back < std::clamp(arrived.missedInputs, 1, divergence->span);
             ++back) {
            const Input* sent = predictor.inputAt(truth.tick - back);
            inputDiffered = inputDiffered || !sent || *sent != divergence->actual.input;
        }
        m_pending = explain(*divergence, inputDiffered, arrived.missedInputs > 0);
    }

    m_tally.lateInputs += arrived.missedInputs;
    m_sample.set(Series::LateInputs, float(arrived.missedInputs));
    m_sample.set(Series::Jitter, toMilliseconds(arrived.jitter));
    m_sample.tick = truth.tick;
    m_sample.seat = m_seat;
    m_measurements.samples.push_back(std::exchange(m_sample, {}));
}

void Monitor::noteReconciled(const Kart& before, const Kart& after,
                             const Predictor::Outcome& outcome, bool lateTuning)
{
    std::optional<Correction> correction = std::exchange(m_pending, std::nullopt);
    if (!correction && outcome.divergence) {
        correction = explain(*outcome.divergence, false, false);
    }
    Sample& sample = m_measurements.samples.back();
    const float jump = distance(before.position(), after.position());
    if (!correction && jump > 0) {
        // The world had stood still, waiting for news; the server went on without us.
        correction = {.tick = sample.tick,
                      .seat = m_seat,
                      .cause = m_hitches.find(sample.tick) ? Cause::LocalHitch : Cause::LateInput,
                      .field = differingField(before, after, false),
                      .predicted = before,
                      .actual = after};
    }
    sample.set(Series::ReplayedTicks, float(outcome.replayedTicks));
    const bool measurable =
        isSameLife(before, after) && !(correction && correction->cause == Cause::Respawn);
    if (measurable) {
        sample.set(Series::Correction, jump);
        m_tally.correction.add(jump);
        m_tally.snaps += int(jump > kSnap);
    }
    if (!correction || (!(measurable && jump > 0) && sample.get(Series::Desync) != 1.0F)) {
        return;
    }
    if (lateTuning && sample.get(Series::Desync) != 1.0F) {
        correction->cause = Cause::TuningChange;
        correction->other = NoSeat;
    }
    correction->noticed = sample.tick;
    correction->distance = measurable ? toFixed(jump) : 0;
    if (correction->cause != Cause::Respawn) {
        ++m_tally.causes[size_t(correction->cause)];
        m_measurements.corrections.push_back(*correction);
        m_last = correction;
    }
}

} // namespace kb
