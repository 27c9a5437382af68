// What the followed kart is doing: a figure and ten seconds of trace for each quantity.
#pragma once

#include "app/match/director.h"

#include <deque>

namespace kb {

class TelemetryPanel : public QWidget {
    Q_OBJECT

public:
    explicit TelemetryPanel(Director& director);

    // For each quantity, one value, or one for each axle or wheel.
    using Reading = std::array<std::array<float, 4>, 5>;
    std::optional<Reading> latest() const;

    QSize sizeHint() const override { return {320, 330}; }
    QSize minimumSizeHint() const override { return {220, 220}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void sample();
    void paintStrip(QPainter& painter, size_t index, const QRectF& area) const;

    Director& m_director;
    std::deque<std::pair<Tick, Reading>> m_history;
};

} // namespace kb
