#include "trace/recording/contents.h"

namespace kb {
namespace {

constexpr size_t kMostWorlds = 1024;

constexpr auto kFields = [](auto& visit, auto& value) { visitFields(visit, value); };

constexpr auto kSettingColumns = [](auto& visit, auto& setting) {
    visit("arena", setting.arena);
    visit(field::ranged("seats", 1, kMaxSeats), setting.seats);
    visit(field::seat("own", 0), setting.own);
};

constexpr auto kRosterColumns = [](auto& visit, auto& entry) {
    visit(field::upTo("driver", Roster::Driver::Dropped), entry.driver);
    visit("name", entry.name);
    visit(field::ranged("colour", -1, kColourCount - 1), entry.colour);
    visit(field::upTo("watching", 1), entry.watching);
};

// A float's bits. Values are not negative, so their bits are in the same order as they are.
constexpr auto kTuningColumns = []<class Change>(auto& visit, Change& change) {
    visit(Tables::anyNumber("number"), change.number);
    for (size_t index = 0; index < kParameters.size(); ++index) {
        const Parameter& parameter = kParameters[index];
        if (!parameter.isLocal()) {
            auto bits = std::bit_cast<int32_t>(change.tuning.values[index] + 0.0F);
            visit(field::ranged(parameter.name, std::bit_cast<int32_t>(parameter.min),
                                std::bit_cast<int32_t>(parameter.max)),
                  bits);
            if constexpr (!std::is_const_v<Change>) {
                change.tuning.values[index] = std::bit_cast<float>(bits);
            }
        }
    }
};

constexpr auto kSampleColumns = [](auto& visit, auto& sample) {
    for (const SeriesInfo& info : kSeries) {
        visit(Tables::anyNumber(info.key), sample.steps[size_t(info.series)]);
    }
};

constexpr auto kCorrectionColumns = [](auto& visit, auto& correction) {
    visit(Tables::anyNumber("noticed"), correction.noticed.count);
    visit(field::seat("seat", 0), correction.seat);
    visit(field::upTo("cause", Cause::Respawn), correction.cause);
    visit(field::seat("other"), correction.other);
    visit(field::upTo("weapon", Weapon::Fall), correction.weapon);
    visit(Tables::anyNumber("distance"), correction.distance);
    visit("field", correction.field);
};

// A row for each element of a list that each owner has.
template <class Owner, class Value>
std::vector<Row<Value>> rowsOf(const std::vector<Owner>& owners, std::vector<Value> Owner::* list)
{
    std::vector<Row<Value>> rows;
    for (const Owner& owner : owners) {
        for (size_t index = 0; index < (owner.*list).size(); ++index) {
            rows.push_back({owner.tick, int32_t(index), (owner.*list)[index]});
        }
    }
    return rows;
}

// The reverse, for owners in the order of their ticks. Rows come by index, so each extends its
// list.
template <class Owner, class Value>
void fill(std::vector<Owner>& owners, std::vector<Value> Owner::* list, const Tables& tables,
          const std::string& name)
{
    for (const Row<Value>& row : tables.get<Value>(name, kFields)) {
        const auto owner = std::ranges::lower_bound(owners, row.tick, std::less(), &Owner::tick);
        if (owner != owners.end() && owner->tick == row.tick &&
            size_t(row.index) == ((*owner).*list).size()) {
            ((*owner).*list).push_back(row.value);
        }
    }
}

template <class Value, class Part>
auto rowsBy(const std::vector<Value>& values, Tick Value::* tick, Part part)
{
    std::vector<Row<std::decay_t<std::invoke_result_t<Part, const Value&>>>> rows;
    rows.reserve(values.size());
    for (const Value& value : values) {
        rows.push_back({value.*tick, 0, std::invoke(part, value)});
    }
    return rows;
}

template <class Value, class Columns>
std::vector<Value> valuesBy(const Tables& tables, const std::string& name, Tick Value::* tick,
                            Columns columns)
{
    std::vector<Value> values;
    for (Row<Value>& row : tables.get<Value>(name, columns)) {
        row.value.*tick = row.tick;
        values.push_back(std::move(row.value));
    }
    return values;
}

bool isSound(const Stretch& stretch, int seats)
{
    const auto isSeat = [&](Seat seat) { return seat < seats; };
    const auto isWhole = [&](const World& world) {
        return world.endSeat() == seats && seatsAreSound(world);
    };
    const auto outOfOrder = [](const World& a, const World& b) { return b.tick <= a.tick; };
    return !stretch.worlds.empty() && !stretch.tunings.empty() &&
           std::ranges::all_of(stretch.worlds, isWhole) &&
           std::ranges::adjacent_find(stretch.worlds, outOfOrder) == stretch.worlds.end() &&
           std::ranges::all_of(stretch.events, isSeat, &Event::seat) &&
           std::ranges::all_of(stretch.events, isSeat, &Event::other);
}

} // namespace

Tables tablesOf(const Setting& setting)
{
    Tables tables;
    tables.put<Setting>("setting", {{.value = setting}}, kSettingColumns);
    return tables;
}

std::optional<Setting> settingFrom(const Tables& tables)
{
    const auto rows = tables.get<Setting>("setting", kSettingColumns);
    return rows.size() == 1 && rows[0].value.own < rows[0].value.seats
               ? std::optional(rows[0].value)
               : std::nullopt;
}

Tables tablesOf(const Stretch& stretch)
{
    Tables tables;
    tables.put("round", rowsBy(stretch.worlds, &World::tick, &World::round), kFields);
    tables.put("kart", rowsOf(stretch.worlds, &World::karts), kFields);
    tables.put("projectile", rowsOf(stretch.worlds, &World::projectiles), kFields);
    tables.put("pad", rowsOf(stretch.worlds, &World::pads), kFields);
    tables.put("event", rowsBy(stretch.events, &Event::tick, std::identity()), kFields);
    tables.put("input", rowsOf(stretch.applied, &AppliedTick::inputs), kFields);
    tables.put("command", rowsOf(stretch.applied, &AppliedTick::commands), kFields);
    tables.put("tuning", rowsBy(stretch.tunings, &TuningChange::from, std::identity()),
               kTuningColumns);

    std::vector<Row<Roster::Entry>> roster;
    roster.reserve(stretch.roster.seats.size());
    for (const Roster::Entry& entry : stretch.roster.seats) {
        roster.push_back({{}, int32_t(roster.size()), entry});
    }
    tables.put("roster", roster, kRosterColumns);
    return tables;
}

std::optional<Stretch> stretchFrom(const Tables& tables, int seats, size_t pads)
{
    Stretch stretch;
    for (const Row<Round>& row : tables.get<Round>("round", kFields)) {
        if (stretch.worlds.size() == kMostWorlds) {
            return std::nullopt;
        }
        stretch.worlds.push_back({row.tick, row.value});
    }
    fill(stretch.worlds, &World::karts, tables, "kart");
    fill(stretch.worlds, &World::projectiles, tables, "projectile");
    fill(stretch.worlds, &World::pads, tables, "pad");
    for (World& world : stretch.worlds) {
        world.pads.resize(pads);
    }

    for (const Row<Input>& row : tables.get<Input>("input", [](auto&, auto&) {})) {
        if (row.index == 0) {
            stretch.applied.push_back({row.tick});
        }
    }
    fill(stretch.applied, &AppliedTick::inputs, tables, "input");
    fill(stretch.applied, &AppliedTick::commands, tables, "command");

    stretch.events = valuesBy(tables, "event", &Event::tick, kFields);
    stretch.tunings = valuesBy(tables, "tuning", &TuningChange::from, kTuningColumns);
    for (const Row<Roster::Entry>& row : tables.get<Roster::Entry>("roster", kRosterColumns)) {
        stretch.roster.seats.push_back(row.value);
        stretch.roster.seats.back().name = row.value.name.substr(0, kMaxNameBytes);
    }
    stretch.roster.seats.resize(seats);
    return isSound(stretch, seats) ? std::optional(std::move(stretch)) : std::nullopt;
}

Tables tablesOf(const Measurements& measurements)
{
    auto samples = rowsBy(measurements.samples, &Sample::tick, std::identity());
    for (Row<Sample>& row : samples) {
        row.index = row.value.seat;
    }
    Tables tables;
    tables.put("sample", std::move(samples), kSampleColumns);
    tables.put("correction", rowsBy(measurements.corrections, &Correction::tick, std::identity()),
               kCorrectionColumns);
    tables.put("predicted",
               rowsBy(measurements.corrections, &Correction::tick, &Correction::predicted),
               kFields);
    tables.put("actual", rowsBy(measurements.corrections, &Correction::tick, &Correction::actual),
               kFields);
    return tables;
}

Measurements measurementsFrom(const Tables& tables)
{
    Measurements measurements;
    for (Row<Sample>& row : tables.get<Sample>("sample", kSampleColumns)) {
        row.value.tick = row.tick;
        row.value.seat = Seat(std::min(row.index, kMaxSeats - 1));
        measurements.samples.push_back(row.value);
    }
    measurements.corrections =
        valuesBy(tables, "correction", &Correction::tick, kCorrectionColumns);
    for (const auto& [name, kart] :
         {std::pair("predicted", &Correction::predicted), {"actual", &Correction::actual}}) {
        const std::vector<Row<Kart>> rows = tables.get<Kart>(name, kFields);
        for (size_t index = 0; index < std::min(rows.size(), measurements.corrections.size());
             ++index) {
            measurements.corrections[index].*kart = rows[index].value;
        }
    }
    return measurements;
}

} // namespace kb
