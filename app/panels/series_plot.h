// Stacked graphs on one time axis, a line for each player. Dragging pans, the wheel zooms, and a
// click picks the nearest spike. Of a crowd only a few have lines, over one for the worst of the
// rest.
#pragma once

#include "trace/trace_log.h"

#include <qcustomplot.h>

#include <bitset>

namespace kb {

inline constexpr QRgb kRestColour = 0x59617d;

class SeriesPlot : public QCustomPlot {
    Q_OBJECT

public:
    SeriesPlot();

    void setSeries(const std::vector<Series>& series);
    void setHidden(Seat seat, bool hidden) { m_hidden[seat + 1] = hidden; }
    bool isHidden(Seat seat) const { return m_hidden[seat + 1]; }

    // A pinned player has a line even in a crowd.
    void setPinned(Seat seat, bool pinned) { m_pinned[seat + 1] = pinned; }
    bool isPinned(Seat seat) const { return m_pinned[seat + 1]; }
    bool hasLine(Seat seat) const { return m_lined[seat + 1]; }

    // In a crowd the viewer has a line, with the server, the pinned and the worst in each chart.
    void plot(const TraceLog* log, TickRange range, Seat viewer);

    // A recording's position. Moving it draws no line again.
    void setPlayhead(std::optional<Tick> tick);

    struct Spot {
        Series series;
        Tick tick;
        Seat seat = NoSeat;
    };
    std::optional<Spot> spotAt(QPoint pixel) const;
    std::optional<Spot> spikeNear(QPoint pixel, const TraceLog& log) const;
    QPoint pixelOf(Series series, Tick tick, float value) const;

signals:
    void panned(int ticks);
    void zoomed(double factor, double aboutShare);
    void hovered(QPoint pixel);
    void picked(QPoint pixel);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Chart {
        Series series;
        QCPAxisRect* area;
        QCPGraph* rest = nullptr;
        std::array<QCPGraph*, kMaxSeats + 1> lines{};

        QCPAxis& time() const { return *area->axis(QCPAxis::atBottom); }
        QCPAxis& value() const { return *area->axis(QCPAxis::atLeft); }
    };

    Chart addChart(Series series, bool last);
    void fillLines(Seat seat, const TraceLog* log);
    void chooseLines(const std::vector<Seat>& sources, Seat viewer);
    void drawChart(const Chart& chart);
    int32_t ticksPerColumn() const { return std::max(int32_t(2 * ticksPerPixel()), 1); }
    void drawRespawns(const TraceLog* log);
    double secondsOf(Tick tick) const;
    double ticksPerPixel() const;

    std::vector<Chart> m_charts;
    std::array<QCPGraph*, kMaxSeats> m_respawns{};
    QCPMarginGroup* m_margins;
    QWidget* m_cursor;
    QWidget* m_playhead;
    std::bitset<kMaxSeats + 1> m_hidden;
    std::bitset<kMaxSeats + 1> m_pinned;
    std::bitset<kMaxSeats + 1> m_lined;
    TickRange m_range;
    std::optional<int> m_pressX;
    bool m_dragging = false;
};

} // namespace kb
