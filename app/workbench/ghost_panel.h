// The last 20 s of the player's own inputs, driven again under the other preset.
#pragma once

#include "app/match/director.h"

class QLabel;
class QPushButton;

namespace kb {

class CurvePlots;

class GhostPanel : public QWidget {
    Q_OBJECT

public:
    GhostPanel(Director& director, OverlayChoice& overlays);

    void capture();

private:
    void replay();
    void clear();

    Director& m_director;
    std::array<Lap, TuningModel::kSlots>& m_laps; // which the arena view draws
    std::shared_ptr<const Arena> m_arena;
    int m_ghostSlot = 0;
    std::optional<Tuning> m_replayedWith;
    CurvePlots* m_plots;
    QLabel* m_summary;
};

} // namespace kb
