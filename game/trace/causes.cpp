#include "trace/causes.h"

namespace kb {

std::string_view keyOf(Cause cause)
{
    constexpr std::array<std::string_view, 7> kKeys{
        "late_input", "contact", "hit", "tuning_change", "local_hitch", "desync", "respawn"};
    return kKeys[size_t(cause)];
}

std::string nameOf(Seat seat, const Roster& roster)
{
    if (seat == NoSeat) {
        return "Server";
    }
    const bool named = size_t(seat) < roster.seats.size() && !roster.seats[seat].name.empty();
    return named ? roster.seats[seat].name : "Seat " + std::to_string(seat);
}

std::string_view nameOf(Weapon weapon)
{
    constexpr std::array<std::string_view, 7> kNames{"bullet",    "rocket", "missile", "mine",
                                                     "shockwave", "ram",    "fall"};
    return kNames[size_t(weapon)];
}

std::string describe(const Correction& correction, const Roster& roster)
{
    switch (correction.cause) {
    case Cause::LateInput:
        return "Late input";
    case Cause::Contact:
        return "Contact with " + nameOf(correction.other, roster);
    case Cause::Hit:
        return "Hit by " + nameOf(correction.other, roster) + "'s " +
               std::string(nameOf(correction.weapon));
    case Cause::TuningChange:
        return "Tuning change";
    case Cause::LocalHitch:
        return "Local hitch";
    case Cause::Desync:
        return "Desync in " + correction.field;
    case Cause::Respawn:
        break;
    }
    return "Respawn";
}

} // namespace kb
