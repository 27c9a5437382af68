#include "net/client/clocks.h"

#include "net/transport.h"

namespace kb {
namespace {

constexpr double kMostStretch = 0.06;
constexpr double kSettlingTicks = 20; // a small error fades over about this long
constexpr double kJumpTicks = 6;
constexpr double kFirstCaution = 2; // ticks, until the link has been measured

// Margins, in spreads of the timing, and the most ticks that they may add.
constexpr double kLeadSpreads = 1.8;
constexpr double kMostLeadMargin = 15;
constexpr double kBufferSpreads = 2.5;
constexpr double kMostBufferMargin = 9;

double inTicks(float milliseconds)
{
    return fromMilliseconds(milliseconds) / kTickTime;
}

} // namespace

Clocks::Clocks(Tick first, Time arrival, Time roundTrip, const Tuning& local)
    : m_epoch(first),
      m_lastSteered(arrival)
{
    m_arrivals.add(offsetOf(first, arrival), arrival);
    m_roundTrips.add(roundTrip / kTickTime, arrival);
    m_present.offset = offsetOf(first, arrival - roundTrip) + (kInputBatch - 1) +
                       inTicks(local["net.input_margin"]) + kFirstCaution;
    m_interpolated.offset = wantedInterpolation(local);
}

void Clocks::noteSent(Tick first, int32_t count, Time now)
{
    m_sent.claim(first) = {now, count};
}

Time Clocks::noteSnapshot(Tick tick, Time arrival)
{
    m_arrivals.add(offsetOf(tick, arrival), arrival);
    return kTickTime * std::abs(offsetOf(tick, arrival) - m_arrivals.median());
}

// A receipt says when its message would have been just in time. That does not depend on how the
// clock has been steered since, so the steering cannot chase its own tail.
std::optional<Clocks::Trip> Clocks::noteReceipt(const Receipt& receipt, Tick snapshot, Time arrival)
{
    const Tick first = receipt.first.near(snapshot);
    const Sent* sent = m_sent.find(first);
    if (!sent) {
        return std::nullopt;
    }
    const Time early = fromMilliseconds(receipt.earlyMs);
    const Time held = kTickTime * (snapshot - first) + early;
    const Time roundTrip = std::max(arrival - sent->at - held, Time{});
    m_deadlines.add(offsetOf(first, sent->at + early), arrival);
    m_roundTrips.add(roundTrip / kTickTime, arrival);
    return Trip{roundTrip, early, sent->count};
}

double Clocks::wantedInterpolation(const Tuning& local) const
{
    return m_arrivals.median() - kSnapshotInterval - inTicks(local["net.interpolation_margin"]) -
           std::min(kBufferSpreads * m_arrivals.spread(), kMostBufferMargin);
}

double Clocks::offsetAt(Time now, const Steered& clock) const
{
    return clock.offset +
           clock.stretch * std::min((now - m_lastSteered) / kTickTime, kSettlingTicks);
}

Time Clocks::timeOf(Tick tick) const
{
    return m_lastSteered +
           kTickTime * ((Moment{tick} - present(m_lastSteered)) / (1 + m_present.stretch));
}

void Clocks::follow(Steered& clock, double wanted, double jumpBeyond, Time now) const
{
    const double offset = offsetAt(now, clock);
    clock = std::abs(wanted - offset) > jumpBeyond
                ? Steered{wanted, 0}
                : Steered{offset, std::clamp((wanted - offset) / kSettlingTicks, -kMostStretch,
                                             kMostStretch)};
}

void Clocks::steer(Time now, bool driving, const Tuning& local)
{
    follow(m_interpolated, wantedInterpolation(local), kJumpTicks + 2 * m_arrivals.spread(), now);
    if (m_deadlines.isReady()) {
        // The first tick of a message waits for the last.
        const double wanted = m_deadlines.median() + (kInputBatch - 1) +
                              inTicks(local["net.input_margin"]) +
                              std::min(kLeadSpreads * m_deadlines.spread(), kMostLeadMargin);
        follow(m_present, wanted, (driving ? kJumpTicks : 1) + 2 * m_deadlines.spread(), now);
    }
    m_lastSteered = now;
}

} // namespace kb
