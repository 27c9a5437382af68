// What a recording holds, and the tables that hold it. Table and column names are the file format:
// renaming a field or a parameter needs a migration here.
#pragma once

#include "trace/recording/tables.h"
#include "wire/messages.h"

namespace kb {

// Holds for the stretches after it, until the next.
struct Setting {
    std::string arena; // the file's text
    int32_t seats = 1;
    Seat own{}; // whose client made the recording
};

// A couple of seconds that need nothing before them. It begins with the last one's last world.
struct Stretch {
    std::vector<World> worlds;
    Events events;
    std::vector<AppliedTick> applied;
    std::vector<TuningChange> tunings; // the one in force at its start, and later ones
    Roster roster;
    std::shared_ptr<const Arena> arena; // its setting's, once it has been read back
};

Tables tablesOf(const Setting& setting);
Tables tablesOf(const Stretch& stretch);
Tables tablesOf(const Measurements& measurements);

std::optional<Setting> settingFrom(const Tables& tables);
std::optional<Stretch> stretchFrom(const Tables& tables, int seats, size_t pads);
Measurements measurementsFrom(const Tables& tables);

} // namespace kb
