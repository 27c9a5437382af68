// Whose kart the camera follows, for a player who has none or is out.
#pragma once

#include "app/match/picture.h"

namespace kb {

class Spectator {
public:
    // Steering moves on to the next kart. Gives the player's own seat while they have a kart.
    Seat follow(const Picture& picture, int32_t steer)
    {
        const std::vector<Kart>& karts = picture.confirmed.karts;
        const auto isInPlay = [&](Seat seat) {
            return size_t(seat) < karts.size() && karts[seat].state != KartState::Empty &&
                   karts[seat].state != KartState::Out;
        };
        m_outFor = isInPlay(picture.own) ? Time{} : m_outFor + picture.elapsed;
        if (isInPlay(picture.own) ||
            (karts[picture.own].state == KartState::Out && m_outFor < kWreckTime)) {
            return picture.own;
        }
        const int way = int(steer > Input::kFullSteer / 2) - int(steer < -Input::kFullSteer / 2);
        const int step = std::exchange(m_way, way) != way ? way : 0;
        const auto count = int(karts.size());
        for (int tried = 0; tried < count && (!isInPlay(m_followed) || (tried == 0 && step != 0));
             ++tried) {
            m_followed = Seat((m_followed + (step < 0 ? count - 1 : 1)) % count);
        }
        return isInPlay(m_followed) ? m_followed : NoSeat;
    }

private:
    static constexpr Time kWreckTime{2.5}; // to see their own last wreck

    Seat m_followed{};
    int m_way = 0;
    Time m_outFor{};
};

} // namespace kb
