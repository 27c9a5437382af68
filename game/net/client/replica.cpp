#include "net/client/replica.h"

namespace kb {
namespace {

constexpr float kSkew = 1.01F;

} // namespace

Replica::Replica(Surroundings surroundings, TuningTimeline tunings, const State& first,
                 Netcode netcode)
    : m_with(std::move(surroundings)),
      m_tunings(std::move(tunings)),
      m_stepTunings(m_tunings),
      m_predictor(first.world, m_with.seat, *m_with.arena, m_stepTunings, netcode),
      m_painter(m_with.seat, m_snapshots, m_predictor, m_with.settings),
      m_monitor(m_with.seat, m_with.tally),
      m_eventFilter(m_with.seat)
{
    copyInto(m_snapshots.claim(), first.world);
    m_events.reserve(kLongestPrediction); // a replay has under one for each tick
    m_with.observers.tell(&ClientObserver::onState, first);
}

void Replica::applySkew()
{
    m_skewed = m_with.settings.skew;
    m_stepTunings = m_tunings;
    for (TuningChange change : m_tunings.changes()) {
        change.tuning["engine.force"] *= m_skewed ? kSkew : 1;
        m_stepTunings.add(change);
    }
}

void Replica::take(const TuningChange& change)
{
    m_tunings.add(change);
    applySkew();
    m_lateTuning = m_lateTuning || change.from <= m_predictor.present().tick;
}

bool Replica::lacksTuning(uint8_t number, Tick tick) const
{
    return uint8_t(m_tunings.changeAt(tick).number) != number;
}

void Replica::takeMeasurements(const Measurements& measurements) const
{
    if (!measurements.empty()) {
        m_with.observers.tell(&ClientObserver::onMeasurements, measurements);
    }
}

void Replica::confirm(const State& state, int32_t keptTicks)
{
    copyInto(m_snapshots.claim(), state.world);
    while (state.world.tick - m_snapshots[1].tick > keptTicks) {
        m_snapshots.pop();
    }
    m_hasNews = true;
    m_with.observers.tell(&ClientObserver::onState, state);
    for (const Event& event : state.events) {
        if (m_eventFilter.admitsConfirmed(event)) {
            m_with.observers.tell(&ClientObserver::onEvent, event);
        }
    }
}

void Replica::beginCorrection(Moment drawn, double viewDelay)
{
    if (!std::exchange(m_correcting, true)) {
        m_painter.beginCorrection(drawn, viewDelay);
    }
}

void Replica::reconcile(Moment drawn, double viewDelay)
{
    const ClientSettings& settings = m_with.settings;
    if (std::exchange(m_hasNews, false)) {
        const float threshold =
            settings.switches.reconciliation ? settings.local["net.error_threshold"] : 1e9F;
        const bool wasPredicted = confirmed().tick <= m_predictor.inputTick();
        const Kart before = predicted().karts[m_with.seat];
        const bool lateTuning = std::exchange(m_lateTuning, false);
        m_events.clear();
        const Predictor::Outcome outcome =
            m_predictor.reconcile(confirmed(), threshold, lateTuning, m_events);
        const Kart& after = predicted().karts[m_with.seat];
        // A peer that had every input in time has only moved on, which is no correction.
        const bool movedOn = !wasPredicted && m_predictor.isAPeers();
        m_monitor.noteReconciled(movedOn ? after : before, after, outcome, lateTuning);
        showPredictedEvents();
        m_tunings.forgetBefore(confirmed().tick);
        m_stepTunings.forgetBefore(confirmed().tick);
    }
    if (std::exchange(m_correcting, false)) {
        m_painter.endCorrection(drawn, viewDelay);
    }
    if (settings.skew != m_skewed) {
        applySkew();
    }
}

void Replica::showPredictedEvents()
{
    for (const Event& event : m_events) {
        if (m_eventFilter.admitsPredicted(event)) {
            m_with.observers.tell(&ClientObserver::onEvent, event);
        }
    }
}

Input Replica::askDriver(Driver& driver)
{
    copyInto(m_sight, predicted());
    for (Seat seat{}; seat < Seat(m_frame.karts.size()); ++seat) {
        if (const DrawnKart& drawn = m_frame.karts[seat]; seat != m_with.seat) {
            Kart& kart = m_sight.karts[seat] = drawn.state;
            kart.motion.position = Fixed3::from(drawn.pose.position);
            kart.motion.velocity = Fixed3::from(drawn.pose.velocity);
        }
    }
    return driver.drive({m_sight, m_with.seat, *m_with.arena, m_tunings.at(m_sight.tick)});
}

void Replica::predict(const Input& input, double viewDelay)
{
    m_events.clear();
    if (m_predictor.advance(input, m_events)) {
        showTick(viewDelay);
    }
}

void Replica::showTick(double viewDelay)
{
    const Moment time{predicted().tick};
    showPredictedEvents();
    m_painter.draw(time, viewDelay, m_frame);
    m_painter.retireBullets(m_frame, *m_with.arena, m_tunings.at(time.tick));
    m_monitor.noteTick(predicted(), confirmed().karts[m_with.seat], m_frame);
    m_with.observers.tell(&ClientObserver::onTick, predicted(), m_frame);
}

} // namespace kb
