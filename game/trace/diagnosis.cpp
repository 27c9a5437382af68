#include "trace/diagnosis.h"

#include "trace/causes.h"

namespace kb {
namespace {

constexpr float kSlowTickMs = 34; // two ticks
constexpr float kSlowFrameMs = 100;
constexpr float kLongTripMs = 250;
constexpr float kLateShare = 0.01F;
constexpr float kLongestEchoMs = 5000;
constexpr int32_t kDesyncPause = 5 * kTickRate; // with none for longer, the next is a new fault

// How long after a stall its effects on inputs last: the stall again, and a second for the clocks.
int32_t echoTicks(float stallMs)
{
    return kTickRate + ticksIn(std::min(stallMs, kLongestEchoMs) / 1000);
}

// The ticks around each sample in which a series passed a limit.
struct Stalls {
    Stalls(const TraceLog& log, Seat seat, Series series, float limit, TickRange range)
    {
        for (const Sample& sample :
             log.samplesOf(seat, {range.first - echoTicks(kLongestEchoMs), range.last})) {
            const float value = sample.get(series).value_or(0);
            if (value > limit) {
                spans.push_back({sample.tick - echoTicks(value), sample.tick + echoTicks(value)});
                worst = std::max(worst, spans.back().last >= range.first ? value : 0);
            }
        }
        // In order of their starts, each reaching as far as any before it, so that one search will
        // do.
        std::ranges::sort(spans, std::less(), &TickRange::first);
        for (size_t index = 1; index < spans.size(); ++index) {
            spans[index].last = std::max(spans[index].last, spans[index - 1].last);
        }
    }

    bool cover(Tick tick) const
    {
        const auto later = std::ranges::upper_bound(spans, tick, std::less(), &TickRange::first);
        return later != spans.begin() && (later - 1)->last >= tick;
    }

    std::vector<TickRange> spans;
    float worst = 0;
};

std::string whole(float value)
{
    return std::to_string(rounded(value));
}

bool isDesyncOf(Seat seat, const Correction& correction)
{
    return correction.seat == seat && correction.cause == Cause::Desync;
}

// The cause is at the start of a run of desyncs, which may be long before those in view.
const Correction& firstOfRun(const Correction& desync, const TraceLog& log)
{
    const Correction* first = &desync;
    for (const Correction& earlier :
         log.corrections({log.extent().value_or(TickRange{}).first, desync.noticed}) |
             std::views::reverse) {
        if (first->noticed - earlier.noticed > kDesyncPause) {
            break;
        }
        first = isDesyncOf(desync.seat, earlier) ? &earlier : first;
    }
    return *first;
}

// A stalled server or machine makes inputs late too, so only the time outside stalls counts.
std::optional<std::string> linkTrouble(const TraceLog& log, Seat seat, TickRange range,
                                       const Stalls& server, const Stalls& machine)
{
    float late = 0;
    float ticks = 0;
    Spread roundTrip;
    std::optional<Tick> last;
    for (const Sample& sample : log.samplesOf(seat, range)) {
        const int32_t span =
            sample.tick - std::exchange(last, sample.tick).value_or(sample.tick - 3);
        if (!server.cover(sample.tick) && !machine.cover(sample.tick)) {
            late += sample.get(Series::LateInputs).value_or(0);
            ticks += float(span);
            if (const std::optional<float> value = sample.get(Series::RoundTrip)) {
                roundTrip.add(*value);
            }
        }
    }
    if (late <= kLateShare * ticks && roundTrip.percentile(50) <= kLongTripMs) {
        return std::nullopt;
    }
    return whole(100 * std::clamp(late / std::max(ticks, 1.0F), 0.0F, 1.0F)) +
           "% of inputs late, round trip " + whole(roundTrip.percentile(50)) + " ms";
}

} // namespace

std::vector<Finding> diagnose(const TraceLog& log, TickRange range)
{
    using Fault = Finding::Fault;
    std::vector<Finding> findings;
    const Stalls server(log, NoSeat, Series::ServerTickTime, kSlowTickMs, range);
    if (server.worst > 0) {
        findings.push_back({Fault::SlowServer, NoSeat,
                            "The server is slow: a tick took " + whole(server.worst) + " ms."});
    }
    for (const Seat seat : log.sources()) {
        if (seat == NoSeat) {
            continue;
        }
        const std::string name = nameOf(seat, log.roster());
        const auto corrections = log.corrections(range);
        const auto desync = std::ranges::find_if(
            corrections, [&](const Correction& each) { return isDesyncOf(seat, each); });
        if (desync != corrections.end()) {
            const Correction& first = firstOfRun(*desync, log);
            findings.push_back({Fault::Desync, seat,
                                name + "'s client is out of sync: " + first.field + " at tick " +
                                    std::to_string(first.tick.count) + "."});
        }
        const Stalls machine(log, seat, Series::FrameTime, kSlowFrameMs, range);
        if (machine.worst > 0) {
            findings.push_back({Fault::SlowMachine, seat,
                                name + "'s machine stalled for " + whole(machine.worst) + " ms."});
        }
        if (const std::optional<std::string> trouble =
                linkTrouble(log, seat, range, server, machine)) {
            findings.push_back({Fault::BadLink, seat, name + "'s link is poor: " + *trouble + "."});
        }
    }
    std::ranges::stable_sort(findings, {}, &Finding::fault);
    return findings;
}

} // namespace kb
