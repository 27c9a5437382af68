// The live graphs, with their legend, their read-out and a verdict on who is at fault.
#pragma once

#include "app/match/director.h"

class QHBoxLayout;
class QLabel;
class QMenu;
class QToolButton;

namespace kb {

class SeriesPlot;

class GraphPanel : public QWidget {
    Q_OBJECT

public:
    explicit GraphPanel(Director& director);

    TickRange range() const { return {m_last - m_span, m_last}; }
    void showSeries(const std::vector<Series>& series);

    // Both throw InputError.
    void exportCsv(const QString& path) const;
    void exportPng(const QString& path);

signals:
    void seriesHovered(kb::Series series);

private:
    QLayout* makeToolbar();
    void applySeriesMenu();
    void refresh();
    void refreshLegend();
    void offerPins();
    void refreshVerdict();
    void refreshReadout();
    void moveTo(Tick last, int32_t span);
    void pick(QPoint pixel);

    Director& m_director;
    SeriesPlot* m_plot;
    QToolButton* m_pause;
    QMenu* m_seriesMenu;
    QWidget* m_legend;
    std::array<QToolButton*, kMaxSeats + 1> m_legendButtons{};
    QToolButton* m_rest; // of a crowd
    QLabel* m_verdict;
    QLabel* m_readout;

    Tick m_last;
    int32_t m_span = 30 * kTickRate;
    QPoint m_hover{-1, -1};
    std::optional<Tick> m_playhead;
    bool m_stale = true;
    bool m_verdictIsStale = true;
};

} // namespace kb
