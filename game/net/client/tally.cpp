#include "net/client/tally.h"

#include <bit>

namespace kb {

int64_t& Spread::countOf(float value)
{
    constexpr size_t kUsualMostBins = 2048;
    m_counts.reserve(kUsualMostBins);
    const auto bin = std::ranges::lower_bound(m_counts, value, {}, &Bin::value);
    return (bin != m_counts.end() && bin->value == value ? bin : m_counts.insert(bin, {value, 0}))
        ->count;
}

void Spread::add(float value)
{
    constexpr uint32_t kDroppedBits = 0xffff; // leaves seven bits of the mantissa
    ++countOf(
        std::bit_cast<float>((std::bit_cast<uint32_t>(value) + kDroppedBits) & ~kDroppedBits));
    ++m_count;
    m_max = std::max(m_max, value);
}

void Spread::merge(const Spread& other)
{
    for (const auto& [value, count] : other.m_counts) {
        countOf(value) += count;
    }
    m_count += other.m_count;
    m_max = std::max(m_max, other.m_max);
}

float Spread::percentile(double percent) const
{
    int64_t covered = 0;
    for (const auto& [value, count] : m_counts) {
        covered += count;
        if (double(covered) * 100 >= percent * double(m_count)) {
            return std::min(value, m_max);
        }
    }
    return 0;
}

void Tally::merge(const Tally& other)
{
    clients += other.clients;
    distance += other.distance;
    peerTime += other.peerTime;
    stoodStill += other.stoodStill;
    for (const auto count :
         {&Tally::shots, &Tally::hits, &Tally::harmlessHits, &Tally::eliminations,
          &Tally::ticksSeen, &Tally::ticksChecked, &Tally::desyncs, &Tally::reconnects,
          &Tally::lostSeats, &Tally::bytesDown, &Tally::bytesUp, &Tally::lateInputs, &Tally::frames,
          &Tally::underruns, &Tally::snaps, &Tally::messages, &Tally::datagrams}) {
        this->*count += other.*count;
    }
    for (const auto spread :
         {&Tally::predictionError, &Tally::contactError, &Tally::correction, &Tally::remoteError,
          &Tally::interpolationDelay, &Tally::inputLead, &Tally::roundTrip, &Tally::inputDelay}) {
        (this->*spread).merge(other.*spread);
    }
    std::ranges::transform(causes, other.causes, causes.begin(), std::plus());
    if (other.firstDesync && (!firstDesync || other.firstDesync->tick < firstDesync->tick)) {
        firstDesync = other.firstDesync;
    }
}

} // namespace kb
