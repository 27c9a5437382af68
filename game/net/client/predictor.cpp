#include "net/client/predictor.h"

#include "net/partial_world.h"
#include "net/view.h"

namespace kb {
namespace {

std::optional<Divergence> divergenceOf(Tick tick, int32_t span, const Kart& before,
                                       const Kart& predicted, const Kart& actual)
{
    if (predicted.motion == actual.motion) {
        return std::nullopt;
    }
    const auto carriesOn = [&](const Kart& kart) {
        return kart.onTrack() && kart.life == before.life;
    };
    return Divergence{tick, span, predicted, actual, !carriesOn(predicted) || !carriesOn(actual)};
}

} // namespace

Predictor::Predictor(const World& first, Seat seat, const Arena& arena,
                     const TuningTimeline& tunings, Netcode netcode)
    : m_seat(seat),
      m_arena(arena),
      m_tunings(tunings),
      m_isAPeers(netcode != Netcode::Server),
      m_base(first.tick),
      m_present(first.tick),
      m_inputTick(first.tick),
      m_stepInputs(first.karts.size())
{
    m_worlds.claim(first.tick) = first;
}

const World* Predictor::worldAt(Tick tick) const
{
    return tick >= m_base && tick <= m_present ? &m_worlds[tick] : nullptr;
}

void Predictor::stepPresent(Events& events)
{
    const World& last = present();
    std::ranges::transform(last.karts, m_stepInputs.begin(), &Kart::input);
    ++m_present;
    if (const Input* own = m_inputs.find(m_present)) {
        m_stepInputs[m_seat] = *own;
    }
    World& world = copyInto(m_worlds.claim(m_present), last);
    const Tuning& tuning = m_tunings.at(m_present);
    m_hits.clear();
    if (m_isAPeers) {
        findDirectHits(world, m_arena, tuning, m_hits);
    }
    stepKnown(world, m_stepInputs, m_hits, m_arena, tuning, events);
}

bool Predictor::advance(const Input& input, Events& events)
{
    m_inputs.claim(++m_inputTick) = input;
    while (m_present < m_inputTick && m_present - m_base < kLongestPrediction) {
        stepPresent(events);
    }
    return m_present == m_inputTick;
}

void Predictor::moveTo(Tick tick)
{
    m_inputTick = std::max(tick, m_base);
    m_present = std::min(m_present, m_inputTick);
    m_inputs.forgetAfter(m_inputTick);
}

std::optional<Divergence> Predictor::compare(const World& snapshot, const World& before) const
{
    const World* predicted = worldAt(snapshot.tick);
    if (!predicted) {
        return std::nullopt;
    }
    return divergenceOf(snapshot.tick, snapshot.tick - before.tick, before.karts[m_seat],
                        predicted->karts[m_seat], snapshot.karts[m_seat]);
}

Predictor::Outcome Predictor::reconcile(const World& snapshot, float threshold, bool force,
                                        Events& events)
{
    Outcome outcome;
    const World* predicted = worldAt(snapshot.tick);
    m_base = snapshot.tick;
    m_inputTick = std::max(m_inputTick, m_base);
    const Tick oldPresent = m_present;
    const Tick end = std::min(m_inputTick, m_base + kLongestPrediction);
    if (predicted && *predicted == snapshot && !force && end == oldPresent) {
        return outcome;
    }

    Kart own = snapshot.karts[m_seat];
    if (predicted) {
        const Kart& guess = predicted->karts[m_seat];
        if (own.onTrack() && guess.onTrack() && guess.life == own.life &&
            distance(guess.position(), own.position()) < threshold) {
            own.motion = guess.motion;
        }
    }
    copyInto(m_worlds.claim(m_base), snapshot).karts[m_seat] = own;

    for (m_present = m_base; m_present < end; ++outcome.replayedTicks) {
        const bool comparable = !outcome.divergence && m_present < oldPresent;
        const Kart earlierGuess = comparable ? m_worlds[m_present + 1].karts[m_seat] : Kart{};
        stepPresent(events);
        if (comparable) {
            outcome.divergence = divergenceOf(m_present, 1, m_worlds[m_present - 1].karts[m_seat],
                                              earlierGuess, present().karts[m_seat]);
        }
    }
    return outcome;
}

} // namespace kb
