#include "trace/csv.h"

#include "trace/causes.h"

#include <charconv>

namespace kb {
namespace {

void addNumber(std::string& csv, std::optional<double> number)
{
    std::array<char, 32> digits{};
    if (number) {
        csv.append(digits.data(), std::to_chars(digits.begin(), digits.end(), *number,
                                                std::chars_format::general, 6)
                                      .ptr);
    }
    csv += ',';
}

// A leading apostrophe keeps a spreadsheet from running a name as a formula.
void addText(std::string& csv, std::string_view text, char after = ',')
{
    if (!text.empty()) {
        csv += !std::string_view("=+-@\t\r").contains(text.front()) ? "\"" : "\"'";
        for (const char letter : text) {
            csv.append(letter == '"' ? 2 : 1, letter);
        }
        csv += '"';
    }
    csv += after;
}

void addRow(std::string& csv, const Sample& sample, const TraceLog& log)
{
    csv += std::to_string(sample.tick.count) + ",";
    csv += (sample.seat == NoSeat ? "" : std::to_string(sample.seat)) + ",";
    addText(csv, nameOf(sample.seat, log.roster()));
    for (const SeriesInfo& info : kSeries) {
        addNumber(csv, sample.get(info.series));
    }
    const Correction* correction = nullptr;
    for (const Correction& each : log.corrections({sample.tick, sample.tick})) {
        correction = each.seat == sample.seat ? &each : correction;
    }
    addText(csv, correction ? keyOf(correction->cause) : "");
    addText(csv, correction ? describe(*correction, log.roster()) : "");
    addText(csv, correction ? std::string_view(correction->field) : "", '\n');
}

} // namespace

std::string toCsv(const TraceLog& log)
{
    std::string csv = "tick,seat,player,";
    for (const SeriesInfo& info : kSeries) {
        csv.append(info.key) += ',';
    }
    csv += "cause,explanation,first_field\n";

    std::vector<const Sample*> samples;
    for (const Seat seat : log.sources()) {
        for (const Sample& sample : log.samplesOf(seat)) {
            samples.push_back(&sample);
        }
    }
    std::ranges::stable_sort(samples, std::less(), &Sample::tick);
    for (const Sample* sample : samples) {
        addRow(csv, *sample, log);
    }
    return csv;
}

} // namespace kb
