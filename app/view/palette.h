// The colours that mean something: a player's is the same on their kart, name and graph lines.
#pragma once

#include "wire/messages.h"

#include <QColor>
#include <QVector3D>

namespace kb {

struct NamedColour {
    const char* name;
    Rgb colour;
};

inline constexpr std::array<NamedColour, kColourCount> kColours{{
    {"Red", 0xff4136},
    {"Blue", 0x2f9bff},
    {"Green", 0x3ddc5a},
    {"Yellow", 0xffd21f},
    {"Purple", 0xc061ff},
    {"Teal", 0x19dfd0},
    {"Orange", 0xff8c1a},
    {"Pink", 0xff6fc0},
    {"Lime", 0xb5e61d},
    {"Indigo", 0x7b7bff},
    {"White", 0xf2f2f2},
    {"Brown", 0xb5774a},
}};

// Teams also differ in shape: the first has triangles, and the second squares.
inline constexpr std::array<NamedColour, 2> kTeams{{{"Orange", 0xff7a2f}, {"Blue", 0x2f9bff}}};

inline QColor colourOf(Seat seat, const Roster& roster)
{
    if (seat == NoSeat) {
        return 0x9aa3b8;
    }
    const int32_t chosen = size_t(seat) < roster.seats.size() ? roster.seats[seat].colour : -1;
    const QColor plain = kColours[chosen >= 0 ? chosen : seat % kColourCount].colour;
    // A crowd shares the colours, so each further dozen seats wears them in another shade.
    constexpr std::array<Vec3, 5> kShades{{{0, 0.45F, 1},
                                           {0.035F, 1, 0.72F},
                                           {-0.04F, 0.7F, 0.95F},
                                           {0.045F, 0.65F, 1},
                                           {-0.02F, 0.55F, 0.7F}}};
    if (seat < kColourCount || roster.seats.size() <= kColourCount + kSpectatorSeats) {
        return plain;
    }
    const auto [hue, saturation, value] = kShades[(seat / kColourCount - 1) % kShades.size()];
    return QColor::fromHsvF(std::fmod(plain.hsvHueF() + hue + 2, 1.0F),
                            plain.hsvSaturationF() * saturation, plain.valueF() * value)
        .toRgb();
}

inline Rgb colourOf(Item item)
{
    constexpr std::array<Rgb, size_t(Item::Mystery) + 1> kItemColours{
        0xffffff, 0x26cc59, 0xff4d33, 0xe84fe0, 0xff8c1a, 0x19dfd0, 0x4db8ff, 0xffd21f, 0xffb21f};
    return kItemColours[size_t(item)];
}

inline constexpr std::array<Rgb, 2> kPresetColours{0x35c8ff, 0xff6fc0}; // A and B
inline constexpr Rgb kFrontColour = 0x46e26b;                           // of axles
inline constexpr Rgb kRearColour = 0xffa23c;
inline constexpr Rgb kGridColour = 0x2b3148;

inline constexpr Vec3 kSparkColour{1, 0.8F, 0.3F};
inline constexpr Vec3 kShadowColour{0.05F, 0.06F, 0.2F};
inline constexpr Vec3 kSun{0.52F, 0.68F, 0.52F}; // toward it

inline QVector3D toQt(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

inline Vec3 fromQt(QVector3D vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

inline Vec3 channelsOf(Rgb colour)
{
    const QColor parts(colour);
    return {parts.redF(), parts.greenF(), parts.blueF()};
}

} // namespace kb
