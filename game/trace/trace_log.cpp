#include "trace/trace_log.h"

namespace kb {
namespace {

// In samples: more than a server lets through. Making room for one moves all the later ones.
constexpr std::ptrdiff_t kMostOvertaken = 512;

} // namespace

void TraceLog::add(const Sample& sample)
{
    m_extent = m_extent ? TickRange{std::min(m_extent->first, sample.tick),
                                    std::max(m_extent->last, sample.tick)}
                        : TickRange{sample.tick, sample.tick};
    std::deque<Sample>& samples = m_samples[sample.seat + 1];
    if (samples.empty() || samples.back().tick < sample.tick) {
        samples.push_back(sample);
        return;
    }
    const auto recent = samples.end() - std::min(std::ssize(samples), kMostOvertaken);
    if (recent != samples.begin() && sample.tick < recent->tick) {
        return;
    }
    const auto place =
        std::ranges::lower_bound(recent, samples.end(), sample.tick, std::less(), &Sample::tick);
    if (place->tick != sample.tick) {
        samples.insert(place, sample);
        return;
    }
    std::ranges::transform(
        place->steps, sample.steps, place->steps.begin(),
        [](int32_t held, int32_t given) { return held == Sample::kMissing ? given : held; });
}

void TraceLog::add(const Measurements& measurements)
{
    for (const Sample& sample : measurements.samples) {
        add(sample);
    }
    for (const Correction& correction : measurements.corrections) {
        // A snapshot shows at most a respawn and a correction, which bounds what a player can pile
        // up.
        const auto together = corrections({correction.noticed, correction.noticed});
        if (std::ranges::count(together, correction.seat, &Correction::seat) < 2) {
            m_corrections.insert(together.end(), correction);
        }
    }
    forgetOld();
}

void TraceLog::forgetOld()
{
    if (!m_keptTicks || !m_extent) {
        return;
    }
    const Tick first = m_extent->first = std::max(m_extent->first, m_extent->last - *m_keptTicks);
    for (std::deque<Sample>& samples : m_samples) {
        while (!samples.empty() && samples.front().tick < first) {
            samples.pop_front();
        }
    }
    while (!m_corrections.empty() && m_corrections.front().noticed < first) {
        m_corrections.pop_front();
    }
}

void TraceLog::noteRoster(const Roster& roster)
{
    m_roster.seats.resize(roster.seats.size());
    for (Seat seat{}; seat < Seat(roster.seats.size()); ++seat) {
        const bool isPerson = roster.seats[seat].driver >= Roster::Driver::Person;
        if (isPerson || samplesOf(seat).empty() || m_roster.seats[seat].name.empty()) {
            m_roster.seats[seat] = roster.seats[seat];
        }
    }
}

std::vector<Seat> TraceLog::sources() const
{
    std::vector<Seat> seats;
    for (Seat seat{}; seat < kMaxSeats; ++seat) {
        if (!samplesOf(seat).empty()) {
            seats.push_back(seat);
        }
    }
    if (!samplesOf(NoSeat).empty()) {
        seats.push_back(NoSeat);
    }
    return seats;
}

std::optional<TraceLog::Summary> TraceLog::summarise(Seat seat, Series series,
                                                     TickRange range) const
{
    std::vector<float> values;
    for (const Sample& sample : samplesOf(seat, range)) {
        if (const std::optional<float> value = sample.get(series)) {
            values.push_back(*value);
        }
    }
    if (values.empty()) {
        return std::nullopt;
    }
    const auto percentile = [&](size_t percent) {
        const auto place = values.begin() + std::ptrdiff_t((values.size() * percent - 1) / 100);
        std::ranges::nth_element(values, place);
        return *place;
    };
    return Summary{percentile(50), percentile(95), percentile(100)};
}

const Correction* TraceLog::correctionBehind(Seat seat, Series series, Tick tick) const
{
    // A wrong guess spoils the first predictions of every tick that was ahead of it by then.
    int32_t reach = series == Series::Correction || series == Series::Desync ? 0 : kTickRate / 4;
    for (const Sample& sample : samplesOf(seat, {tick - reach, tick})) {
        const int32_t replayed = rounded(
            std::clamp<float>(sample.get(Series::ReplayedTicks).value_or(0), 0, kOldestBaseline));
        reach = std::max(reach, series == Series::PredictionError ? replayed + 3 : 0);
    }
    const Correction* largest = nullptr;
    for (const Correction& correction :
         corrections({tick - reach, tick + (series == Series::PredictionError ? 0 : reach)})) {
        if (correction.seat == seat && correction.cause != Cause::Respawn &&
            (!largest || correction.distance > largest->distance)) {
            largest = &correction;
        }
    }
    return largest;
}

} // namespace kb
