#include "trace/report.h"

#include "trace/causes.h"

namespace kb {

Figure::Value spreadOf(const Spread& spread)
{
    if (spread.count() == 0) {
        return {};
    }
    return Report{{"p50", double(spread.percentile(50))},
                  {"p95", double(spread.percentile(95))},
                  {"p99", double(spread.percentile(99))},
                  {"max", double(spread.max())}};
}

Figure::Value desyncOf(const std::optional<FirstDesync>& desync)
{
    if (!desync) {
        return {};
    }
    return Report{{"tick", double(desync->tick.count)}, {"field", desync->field}};
}

Figure::Value ratioOf(int64_t part, int64_t whole)
{
    return whole > 0 ? Figure::Value(double(part) / double(whole)) : Figure::Value();
}

Report reportOf(const Tally& tally, double seconds, int karts, std::optional<double> clientSeconds)
{
    using Value = Figure::Value;
    const auto ifPlayed = [&](double value) {
        return tally.ticksSeen > 0 ? Value(value) : Value();
    };
    const double rateSeconds = clientSeconds.value_or(seconds * tally.clients);
    Report causes;
    for (size_t cause = 0; cause < tally.causes.size(); ++cause) {
        causes.push_back({std::string(keyOf(Cause(cause))), double(tally.causes[cause])});
    }
    return {
        {"seconds", seconds},
        {"karts", double(karts)},
        {"distance_m", ifPlayed(tally.distance / tally.clients)},
        {"shots", double(tally.shots)},
        {"hits", double(tally.hits)},
        {"harmless_hits", double(tally.harmlessHits)},
        {"eliminations", double(tally.eliminations)},
        {"desyncs",
         tally.ticksChecked + tally.desyncs > 0 ? Value(double(tally.desyncs)) : Value()},
        {"checked_fraction", ratioOf(tally.ticksChecked, tally.ticksSeen)},
        {"first_desync", desyncOf(tally.firstDesync)},
        {"reconnects", double(tally.reconnects)},
        {"lost_seats", double(tally.lostSeats)},
        {"down_payload_Bps", ifPlayed(double(tally.bytesDown) / rateSeconds)},
        {"up_payload_Bps", ifPlayed(double(tally.bytesUp) / rateSeconds)},
        {"prediction_error_m", spreadOf(tally.predictionError)},
        {"correction_m", spreadOf(tally.correction)},
        {"corrections", causes},
        {"snaps", ifPlayed(double(tally.snaps))},
        {"remote_error_m", spreadOf(tally.remoteError)},
        {"round_trip_ms", spreadOf(tally.roundTrip)},
        {"interpolation_delay_ms", spreadOf(tally.interpolationDelay)},
        {"input_lead_ms", spreadOf(tally.inputLead)},
        {"late_input_fraction", ratioOf(tally.lateInputs, tally.ticksSeen)},
        {"underrun_fraction", ratioOf(tally.underruns, tally.frames)},
        {"udp_fraction", ratioOf(tally.datagrams, tally.messages)},
        {"input_delay_ms", spreadOf(tally.inputDelay)},
        {"stood_still_fraction",
         tally.peerTime > Time{} ? Value(tally.stoodStill / tally.peerTime) : Value()},
    };
}

} // namespace kb
