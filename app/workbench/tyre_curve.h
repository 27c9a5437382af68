// A tyre's grip against its slip angle, with handles to shape it and the kart's axles on it.
#pragma once

#include "app/match/director.h"

namespace kb {

class TyreCurve : public QWidget {
    Q_OBJECT

public:
    explicit TyreCurve(Director& director);

    enum Handle : uint8_t { Peak, Slide };
    QPointF placeOf(Handle handle) const;

    QSize sizeHint() const override { return {320, 220}; }
    QSize minimumSizeHint() const override { return {220, 150}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    // From degrees of slip and force per unit of load.
    QTransform toPixels() const;
    QPointF pointAt(float degrees, const Tuning& tuning) const;
    std::optional<Handle> handleNear(QPointF pixel) const;
    void paintGrid(QPainter& painter) const;
    void paintAxles(QPainter& painter) const;

    Director& m_director;
    TuningModel& m_model;
    std::optional<Handle> m_dragged;
};

} // namespace kb
