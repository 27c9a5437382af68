// All that the arena view, the HUD and the sound need for one frame, from a live match or from a
// recording.
#pragma once

#include "app/view/palette.h"
#include "net/client/session.h"
#include "net/frame.h"
#include "shell/text.h"
#include "sim/modes/modes.h"
#include "sim/rules.h"
#include "trace/causes.h"

namespace kb {

inline int wholeSecondsIn(int32_t ticks)
{
    return (ticks + kTickRate - 1) / kTickRate;
}

struct ChatLine {
    Seat seat = NoSeat; // or a notice
    QString name;
    QString text;
};

struct Picture {
    // Null unless it is on the track.
    const DrawnKart* followedKart() const
    {
        return followed != NoSeat && frame.karts[followed].visible() ? &frame.karts[followed]
                                                                     : nullptr;
    }

    bool showsOwnKart() const { return live && followed == own && followedKart(); }

    // A carried flag is where its kart is drawn.
    Vec3 flagPlace(Team team) const
    {
        const Seat carrier = confirmed.round.sides[team].flagCarrier;
        return carrier == NoSeat ? kb::flagPlace(confirmed, *arena, team)
                                 : frame.karts[carrier].pose.position - kUp * kRideHeight;
    }

    // Of those that follow the followed kart.
    std::optional<Vec3> nearestMissile() const
    {
        std::optional<Vec3> nearest;
        for (const DrawnShot& shot : frame.shots) {
            if (shot.target == followed && followedKart()) {
                const Vec3 kart = followedKart()->pose.position;
                nearest = !nearest || distance(shot.position, kart) < distance(*nearest, kart)
                              ? shot.position
                              : nearest;
            }
        }
        return nearest;
    }

    // From the round as the followed kart has it, so that the count ends as the kart can move.
    void setCountdown(const Round& round)
    {
        countdown = round.phase == Phase::Countdown ? wholeSecondsIn(*ticksLeft(round, tuning)) : 0;
    }

    QString nameOf(Seat seat) const { return toQt(kb::nameOf(seat, roster)); }

    // Its team's, if it has one.
    QColor kartColour(Seat seat) const
    {
        const Team team =
            size_t(seat) >= confirmed.karts.size() ? NoTeam : confirmed.karts[seat].team;
        return team == NoTeam ? colourOf(seat, roster) : QColor(kTeams[team].colour);
    }

    std::shared_ptr<const Arena> arena; // null until there is something to draw
    Frame frame;
    World confirmed; // damage, scores and pickups are shown from this
    Roster roster;
    Tuning tuning;
    Seat own = NoSeat;      // in a live match
    Seat followed = NoSeat; // the HUD's kart; with none, the camera is free
    Events events;          // since the last picture
    std::vector<ChatLine> chat;
    Time elapsed{};    // in the match, since the last picture
    int countdown = 0; // seconds left on the grid
    bool live = false;
    bool showroom = false; // no match: the player's kart stands behind the menus
    Standing standing;
    std::optional<Time> roundTrip;

    // For the debugger's overlays.
    std::vector<Kart> predicted;
    std::vector<Command> rewoundHits; // since the last picture
    std::optional<Correction> examined;
};

inline Vec3 paintOf(Seat seat, const Picture& picture)
{
    return channelsOf(picture.kartColour(seat).rgb());
}

} // namespace kb
