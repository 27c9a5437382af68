// What the HUD says of a match.
#pragma once

#include "app/hud/player_labels.h"
#include "app/hud/ticker.h"
#include "app/match/picture.h"

namespace kb {

struct Banner {
    QString headline;
    QString detail;
    QColor colour = Qt::white;
};

struct Hints {
    QStringList controls; // the label of each Control's key or button
    QString ready;
    QString menu;
    bool showsCard = false;
    bool chatting = false;
};

// The event is the last that wrecked the followed kart, if any.
Banner bannerOf(const Picture& picture, const PlayerLabels& labels,
                const std::optional<Event>& wreck);
// One quiet line at the foot of the view.
QString adviceOf(const Picture& picture, const Hints& hints);
std::optional<TickerLine::Words> newsOf(const Event& event, const Picture& picture);
QString nameOf(Item item);

} // namespace kb
