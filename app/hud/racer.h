// One seat: its line on the scoreboard, its name tag and its dot on the minimap.
#pragma once

#include "app/hud/marker.h"
#include "app/hud/player_labels.h"
#include "app/hud/standings.h"

namespace kb {

class Racer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The HUD has them")
    Q_PROPERTY(QString name MEMBER m_name NOTIFY changed)
    Q_PROPERTY(QString note MEMBER m_note NOTIFY changed)
    Q_PROPERTY(QColor colour MEMBER m_colour NOTIFY changed)
    Q_PROPERTY(QString emblem MEMBER m_emblem NOTIFY changed)  // its team's shape, if any
    Q_PROPERTY(QString badge MEMBER m_badge NOTIFY changed)    // a flag that it carries, or a tick
    Q_PROPERTY(bool own MEMBER m_own NOTIFY changed)           // its row is highlighted
    Q_PROPERTY(bool followed MEMBER m_followed NOTIFY changed) // by the camera
    Q_PROPERTY(bool out MEMBER m_out NOTIFY changed)
    Q_PROPERTY(int rank MEMBER m_rank NOTIFY changed) // from 0; -1 without a kart
    Q_PROPERTY(int place MEMBER m_place NOTIFY changed)
    Q_PROPERTY(int line MEMBER m_line NOTIFY changed) // on the short board, or -1
    Q_PROPERTY(int score MEMBER m_score NOTIFY changed)
    Q_PROPERTY(int second MEMBER m_second NOTIFY changed)    // the figure beside the score
    Q_PROPERTY(double health MEMBER m_health NOTIFY changed) // from 0 to 1
    Q_PROPERTY(kb::Marker* marker READ marker CONSTANT)

public:
    struct Row {
        ScoreboardRow scores;
        Placing placing;
        PlayerLabel label;
        bool isHighlighted = false;
    };

    void show(Seat seat, const Row& row, bool tagged, const Picture& picture, const Lens& lens);
    Marker* marker() { return &m_marker; }

signals:
    void changed();

private:
    QString m_name;
    QString m_note;
    QColor m_colour;
    QString m_emblem;
    QString m_badge;
    bool m_own = false;
    bool m_followed = false;
    bool m_out = false;
    int m_rank = -1;
    int m_place = 0;
    int m_line = -1;
    int m_score = 0;
    int m_second = 0;
    double m_health = 0;
    Marker m_marker;
};

// The heading of what a mode counts besides knockouts, or null.
const char* ownScoreOf(Mode mode);
double healthShareOf(const Kart& kart, const Tuning& tuning);

} // namespace kb
