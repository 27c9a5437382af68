#include "app/workbench/telemetry_panel.h"

#include "app/panels/widgets.h"
#include "sim/driving.h"

#include <QPainter>

namespace kb {
namespace {

constexpr int32_t kShownTicks = 10 * kTickRate;

struct Quantity {
    const char* title;
    int lines; // one, or front and rear, or four wheels
    int decimals;
    float leastScale;
};

constexpr std::array<Quantity, std::tuple_size_v<TelemetryPanel::Reading>> kQuantities{{
    {"Speed, m/s", 1, 1, 25},
    {"Slip angle, deg", 2, 0, 15},
    {"Yaw rate, deg/s", 1, 0, 90},
    {"Grip in use, %", 2, 0, 100},
    {"Wheel load, kN", 4, 1, 1.5F},
}};

QColor colourOf(const Quantity& quantity, int line)
{
    return quantity.lines == 1 ? 0xe8ebf7 : line < quantity.lines / 2 ? kFrontColour : kRearColour;
}

TelemetryPanel::Reading readingOf(const Kart& kart, const Arena& arena, const Tuning& tuning)
{
    const Body body(kart.motion);
    Forces forces = forcesOn(kart, arena, tuning);
    for (float& load : forces.wheelLoads) {
        load /= 1000;
    }
    return {{{length(body.velocity)},
             {forces.front.slip / kDegree, forces.rear.slip / kDegree},
             {-body.spin / kDegree},
             {forces.front.gripUsed * 100, forces.rear.gripUsed * 100},
             forces.wheelLoads}};
}

} // namespace

TelemetryPanel::TelemetryPanel(Director& director) : m_director(director)
{
    setToolTip("The last ten seconds. Green is the front axle, orange the rear.");
    connect(&director, &Director::pictured, this, &TelemetryPanel::sample);
    refreshWhileVisible<QWidget>(this, std::chrono::milliseconds(100), &QWidget::update);
}

std::optional<TelemetryPanel::Reading> TelemetryPanel::latest() const
{
    return m_history.empty() ? std::nullopt : std::optional(m_history.back().second);
}

void TelemetryPanel::sample()
{
    const Picture& picture = m_director.picture();
    const Tick now = picture.frame.time.tick;
    std::erase_if(m_history, [&](const auto& each) {
        return each.first >= now || now - each.first > kShownTicks;
    });
    // A sketch is too coarse to give forces.
    if (isVisible() && picture.followedKart() && !picture.followedKart()->state.isSketch) {
        m_history.emplace_back(
            now, readingOf(picture.followedKart()->state, *picture.arena, picture.tuning));
    }
}

void TelemetryPanel::paintStrip(QPainter& painter, size_t index, const QRectF& area) const
{
    const Quantity& quantity = kQuantities[index];
    const QRectF heading(area.topLeft(), QSizeF(area.width(), fontMetrics().height()));
    const QRectF trace = area.adjusted(0, heading.height() + 1, 0, -5);
    painter.setPen(palette().placeholderText().color());
    painter.drawText(heading, quantity.title);
    painter.fillRect(trace, palette().base());
    if (m_history.empty()) {
        return;
    }
    float low = 0;
    float high = quantity.leastScale;
    for (const auto& [tick, reading] : m_history) {
        low = std::min(low, std::ranges::min(reading[index]));
        high = std::max(high, std::ranges::max(reading[index]));
    }
    const int figureWidth = fontMetrics().horizontalAdvance("0000");
    for (int line = 0; line < quantity.lines; ++line) {
        QPolygonF points;
        for (const auto& [tick, reading] : m_history) {
            points << QPointF(trace.right() -
                                  trace.width() * (m_history.back().first - tick) / kShownTicks,
                              trace.bottom() - 1 -
                                  (trace.height() - 2) * shareOf(reading[index][line], low, high));
        }
        painter.setPen(colourOf(quantity, line));
        painter.drawPolyline(points);
        painter.drawText(
            heading.adjusted(0, 0, -figureWidth * (quantity.lines - 1 - line), 0), Qt::AlignRight,
            QLocale().toString(m_history.back().second[index][line], 'f', quantity.decimals));
    }
}

void TelemetryPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF all = QRectF(rect()).adjusted(8, 4, -8, 0);
    const double height = all.height() / kQuantities.size();
    for (size_t index = 0; index < kQuantities.size(); ++index) {
        paintStrip(painter, index,
                   {all.left(), all.top() + height * double(index), all.width(), height});
    }
}

} // namespace kb
