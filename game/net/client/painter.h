// Turns snapshots and predictions into frames: picks each kart's time, and hides corrections.
#pragma once

#include "net/client/predictor.h"
#include "net/client/settings.h"
#include "net/frame.h"

#include <bitset>

namespace kb {

class Painter {
public:
    Painter(Seat seat, const Worlds& snapshots, const Predictor& predictor,
            const ClientSettings& settings);

    // The view at a time, with interpolated karts this many ticks behind it.
    ViewClaim claimAt(Moment time, double delay) const;
    void draw(Moment time, double delay, Frame& frame) const;

    // Around anything that moves karts on screen: the jump between the two becomes an offset that
    // fades, unless it is so large that sliding there would look worse.
    void beginCorrection(Moment time, double delay);
    void endCorrection(Moment time, double delay);

    // Takes the own bullets that hit in this frame out of later ones, ahead of the server's word.
    void retireBullets(const Frame& frame, const Arena& arena, const Tuning& tuning);

private:
    struct Offset {
        Vec3 position;
        float heading = 0;
        Moment since;
    };

    Bracket around(Moment moment) const;
    View view() const;
    Moment momentFor(Moment time, double delay) const;
    void drawKarts(Moment time, double fullDelay, std::vector<DrawnKart>& karts) const;
    Offset offsetAt(Seat seat, Moment time) const;

    Seat m_seat;
    const Worlds& m_snapshots;
    const Predictor& m_predictor;
    const ClientSettings& m_settings;
    std::array<Offset, kMaxSeats> m_offsets{};
    std::vector<DrawnKart> m_before;
    std::vector<DrawnKart> m_after;
    std::bitset<kSerialWrap> m_retired;
};

} // namespace kb
