// The name and colour on each scoreboard row. The stored result has no names, so these are frozen
// while it is shown: a slot's next player must not appear in the last one's row.
#pragma once

#include "app/match/picture.h"

namespace kb {

struct PlayerLabel {
    QString name;
    QColor colour;
    bool isBot = false;
    bool isOwn = false;
};

class PlayerLabels {
public:
    // Call once a frame.
    void update(const Picture& picture);

    const PlayerLabel& operator[](Seat slot) const { return m_labels[slot]; }
    // The viewer's own row. Without one, the followed kart's, except in a live match's results.
    Seat findHighlightedSlot(const Picture& picture) const;

private:
    std::array<PlayerLabel, kMaxSeats> m_labels;
    std::optional<Tick> m_lastTick;
};

} // namespace kb
