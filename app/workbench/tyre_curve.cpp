#include "app/workbench/tyre_curve.h"

#include "app/panels/widgets.h"
#include "sim/driving.h"

#include <QMouseEvent>
#include <QPainter>

namespace kb {
namespace {

constexpr size_t kGrip = ParameterName("tyres.grip").index;
constexpr size_t kPeakSlip = ParameterName("tyres.peak_slip").index;
constexpr size_t kSlideSlip = ParameterName("tyres.slide_slip").index;
constexpr size_t kSlideGrip = ParameterName("tyres.slide_grip").index;

constexpr float kWidestSlip = kParameters[kSlideSlip].max + 3;
constexpr float kHighestGrip = kParameters[kGrip].max * 1.05F;
constexpr double kHandleRadius = 6;
constexpr double kGrabRadius = 14;

TuningModel::Change changeOf(size_t index, double value)
{
    return {index, kParameters[index].rounded(float(value), 3)};
}

} // namespace

TyreCurve::TyreCurve(Director& director) : m_director(director), m_model(director.tuning())
{
    setMouseTracking(true);
    setToolTip("Sideways force per unit of load, against slip angle. Drag the handles.");
    connect(&m_model, &TuningModel::changed, this, qOverload<>(&QWidget::update));
    refreshWhileVisible<QWidget>(this, std::chrono::milliseconds(50), &QWidget::update);
}

QTransform TyreCurve::toPixels() const
{
    const QRectF area = QRectF(rect()).adjusted(24, 8, -8, -fontMetrics().height() - 6);
    return QTransform::fromTranslate(area.left(), area.bottom())
        .scale(area.width() / kWidestSlip, -area.height() / kHighestGrip);
}

QPointF TyreCurve::pointAt(float degrees, const Tuning& tuning) const
{
    return toPixels().map(
        QPointF(degrees, tuning["tyres.grip"] * gripAtSlip(degrees * kDegree, tuning)));
}

QPointF TyreCurve::placeOf(Handle handle) const
{
    return pointAt(m_model.values().values[handle == Peak ? kPeakSlip : kSlideSlip],
                   m_model.values());
}

void TyreCurve::paintGrid(QPainter& painter) const
{
    const QTransform map = toPixels();
    const auto line = [&](QLineF along, const QString& label, QPointF offset) {
        painter.setPen(QColor(kGridColour));
        painter.drawLine(map.map(along));
        painter.setPen(palette().placeholderText().color());
        painter.drawText(QRectF(map.map(along.p1()) + offset - QPointF(20, 10), QSizeF(40, 20)),
                         Qt::AlignCenter, label);
    };
    for (int degrees = 0; float(degrees) < kWidestSlip; degrees += 15) {
        line(QLineF(degrees, 0, degrees, kHighestGrip), QString::number(degrees) + "°", {0, 11});
    }
    for (int grip = 1; float(grip) < kHighestGrip; ++grip) {
        line(QLineF(0, grip, kWidestSlip, grip), QString::number(grip), {-12, 0});
    }
}

void TyreCurve::paintAxles(QPainter& painter) const
{
    const Picture& picture = m_director.picture();
    if (!picture.followedKart()) {
        return;
    }
    const Forces forces = forcesOn(picture.followedKart()->state, *picture.arena, picture.tuning);
    for (const bool front : {false, true}) {
        const float slip = (front ? forces.front : forces.rear).slip / kDegree;
        const QPointF place = pointAt(std::min(slip, kWidestSlip), m_model.values());
        const QColor colour(front ? kFrontColour : kRearColour);
        painter.setPen(colour);
        painter.setBrush(colour);
        painter.drawEllipse(place, 4, 4);
        // Clear of the axis's figures, when the dots rest on it.
        const double below = std::min(place.y() + 18, toPixels().dy() - 2);
        painter.drawText(QPointF(place.x() + 8, below - (front ? 26 : 0)),
                         front ? "front" : "rear");
    }
}

void TyreCurve::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    paintGrid(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const int slot : {1 - m_model.active(), m_model.active()}) {
        QPolygonF curve;
        for (int degrees = 0; float(degrees) <= kWidestSlip; ++degrees) {
            curve << pointAt(float(degrees), m_model.valuesOf(slot));
        }
        painter.setPen(QPen(QColor(kPresetColours[slot]), slot == m_model.active() ? 2 : 1));
        painter.drawPolyline(curve);
    }
    painter.setBrush(palette().base());
    for (const Handle handle : {Peak, Slide}) {
        if (m_model.roomIsOurs()) {
            painter.drawEllipse(placeOf(handle), kHandleRadius, kHandleRadius);
        }
    }
    paintAxles(painter);
}

std::optional<TyreCurve::Handle> TyreCurve::handleNear(QPointF pixel) const
{
    const auto away = [&](Handle handle) { return QLineF(pixel, placeOf(handle)).length(); };
    const Handle nearest = away(Peak) < away(Slide) ? Peak : Slide;
    return m_model.roomIsOurs() && away(nearest) < kGrabRadius ? std::optional(nearest)
                                                               : std::nullopt;
}

void TyreCurve::mousePressEvent(QMouseEvent* event)
{
    m_dragged = handleNear(event->position());
    m_model.beginGesture();
}

void TyreCurve::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = toPixels().inverted().map(event->position());
    if (m_dragged == Peak) {
        m_model.set({changeOf(kPeakSlip, point.x()), changeOf(kGrip, point.y())},
                    "the tyre's peak");
    } else if (m_dragged == Slide) {
        m_model.set({changeOf(kSlideSlip, point.x()),
                     changeOf(kSlideGrip, point.y() / m_model.values()["tyres.grip"])},
                    "the tyre's slide");
    }
    setCursor(m_dragged || handleNear(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
}

void TyreCurve::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_dragged.reset();
    m_model.endGesture();
}

} // namespace kb
