#include "net/room/names.h"

#include <locale>

namespace kb {
namespace {

constexpr size_t kLongestName = 20; // code points
constexpr size_t kLongestLine = 160;
constexpr char32_t kJoiner = 0x200d;

using Utf8 = std::codecvt<char32_t, char8_t, std::mbstate_t>;

// Up to the first byte that is not UTF-8.
std::u32string decode(std::string_view text)
{
    const std::u8string in(text.begin(), text.end());
    std::u32string out(in.size(), 0);
    std::mbstate_t state{};
    const char8_t* read = nullptr;
    char32_t* written = nullptr;
    std::use_facet<Utf8>(std::locale::classic())
        .in(state, in.data(), in.data() + in.size(), read, out.data(), out.data() + out.size(),
            written);
    return {out.data(), written};
}

std::string encode(const std::u32string& text)
{
    std::u8string out(text.size() * 4, 0);
    std::mbstate_t state{};
    const char32_t* read = nullptr;
    char8_t* written = nullptr;
    std::use_facet<Utf8>(std::locale::classic())
        .out(state, text.data(), text.data() + text.size(), read, out.data(),
             out.data() + out.size(), written);
    return {out.data(), written};
}

bool within(char32_t letter, char32_t first, char32_t last)
{
    return letter >= first && letter <= last;
}

bool isBlank(char32_t letter)
{
    return letter <= U' ' || within(letter, 0x7f, 0xa0) || within(letter, 0x2000, 0x200a) ||
           within(letter, 0x2028, 0x2029) || letter == 0x202f || letter == 0x205f ||
           letter == 0x2800 || letter == 0x3000 || letter == 0x3164;
}

// These would turn the text around a name, or make two names look the same.
bool isHidden(char32_t letter)
{
    return letter == 0xad || letter == 0x61c || letter == 0x200b ||
           within(letter, 0x200e, 0x200f) || within(letter, 0x202a, 0x202e) ||
           within(letter, 0x2060, 0x206f) || letter == 0xfeff;
}

// Accents, joiners, variation selectors, skin tones and tags belong to the letter before them.
bool clingsToLast(char32_t letter)
{
    return within(letter, 0x300, 0x36f) || within(letter, 0x200c, kJoiner) || letter == 0x20e3 ||
           within(letter, 0xfe00, 0xfe0f) || within(letter, 0x1f3fb, 0x1f3ff) ||
           within(letter, 0xe0020, 0xe007f);
}

std::u32string cleaned(const std::u32string& wanted, size_t longest)
{
    std::u32string name;
    for (const char32_t letter : wanted) {
        const bool startsWord = name.empty() || name.back() == U' ';
        if (!isHidden(letter) && !(startsWord && (isBlank(letter) || clingsToLast(letter)))) {
            name += isBlank(letter) ? U' ' : letter;
        }
    }
    size_t end = std::min(name.size(), longest);
    while (end > 0 &&
           (clingsToLast(name[end]) || name[end - 1] == kJoiner || name[end - 1] == U' ')) {
        --end;
    }
    return name.substr(0, end);
}

} // namespace

std::string presentableName(std::string_view wanted, const Roster& roster)
{
    std::string base = encode(cleaned(decode(wanted), kLongestName));
    if (base.empty()) {
        base = "Player";
    }
    std::string name = base;
    for (int number = 2; std::ranges::count(roster.seats, name, &Roster::Entry::name) > 0;
         ++number) {
        name = base + " " + std::to_string(number);
    }
    return name;
}

std::string presentableLine(std::string_view wanted)
{
    return encode(cleaned(decode(wanted), kLongestLine));
}

std::string_view botName(Seat seat)
{
    constexpr auto kNames = std::to_array<std::string_view>(
        {"Clutch",   "Sprocket", "Piston",   "Gasket",  "Axle",     "Hubcap",   "Rivet",
         "Throttle", "Tappet",   "Muffler",  "Ratchet", "Camshaft", "Gusset",   "Flange",
         "Spanner",  "Dynamo",   "Bumper",   "Choke",   "Crank",    "Dipstick", "Fender",
         "Flywheel", "Gearbox",  "Grommet",  "Magneto", "Manifold", "Nozzle",   "Pinion",
         "Pulley",   "Radiator", "Rocker",   "Rotor",   "Shim",     "Solenoid", "Spark",
         "Spindle",  "Spoiler",  "Strut",    "Sump",    "Torque",   "Turbo",    "Valve",
         "Washer",   "Wiper",    "Wishbone", "Bearing", "Bolt",     "Bonnet",   "Bracket",
         "Caliper",  "Camber",   "Chassis",  "Cog",     "Cotter",   "Damper",   "Diesel",
         "Dowel",    "Fuse",     "Grille",   "Jack",    "Klaxon",   "Lugnut",   "Mudflap",
         "Nitro",    "Pedal",    "Tread",    "Winch"});
    static_assert(kNames.size() == kMaxSeats);
    return kNames[seat];
}

int32_t rarestColour(const Roster& roster, int32_t first)
{
    const auto wearers = [&](int32_t colour) {
        return std::ranges::count(roster.seats, colour % kColourCount, &Roster::Entry::colour);
    };
    int32_t rarest = first;
    for (int32_t colour = first + 1; colour < first + kColourCount; ++colour) {
        rarest = wearers(colour) < wearers(rarest) ? colour : rarest;
    }
    return rarest % kColourCount;
}

} // namespace kb
