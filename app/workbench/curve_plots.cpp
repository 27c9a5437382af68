#include "app/workbench/curve_plots.h"

#include "app/panels/chart_style.h"

namespace kb {

CurvePlots::CurvePlots()
{
    styleCharts(*this);
    plotLayout()->clear();
    plotLayout()->setColumnSpacing(0);
    setMinimumSize(200, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CurvePlots::addChart(const QString& title, bool isMap)
{
    Chart& chart = m_charts.emplace_back(Chart{new QCPAxisRect(this), isMap});
    plotLayout()->addElement(0, plotLayout()->elementCount(), chart.area);
    chart.area->setMinimumMargins({26, fontMetrics().height() + 6, 6, 4});
    chart.area->setMinimumSize(20, 20);
    styleChart(*chart.area, title);
    for (QCPAxis* axis : chart.area->axes()) {
        axis->ticker()->setTickCount(3);
    }
    // B is drawn thinner and on top, so that both show where they are the same.
    for (size_t slot = 0; slot < chart.curves.size(); ++slot) {
        chart.curves[slot] =
            new QCPCurve(chart.area->axis(QCPAxis::atBottom), chart.area->axis(QCPAxis::atLeft));
        chart.curves[slot]->setPen(QPen(QColor(kPresetColours[slot]), slot == 0 ? 3 : 1));
    }
}

void CurvePlots::setCurve(size_t chart, int slot, const std::vector<Trial::Point>& points)
{
    constexpr size_t kMostPoints = 300;
    const size_t stride = 1 + points.size() / kMostPoints;
    QVector<QCPCurveData> data;
    for (size_t index = 0; index < points.size(); ++index) {
        if (index % stride == 0 || index + 1 == points.size() || std::isnan(points[index].y)) {
            data.push_back({double(index), points[index].x, points[index].y});
        }
    }
    m_charts[chart].curves[slot]->data()->set(data, true);
}

void CurvePlots::redraw()
{
    for (const Chart& chart : m_charts) {
        QCPAxis& across = *chart.area->axis(QCPAxis::atBottom);
        QCPAxis& up = *chart.area->axis(QCPAxis::atLeft);
        for (QCPAxis* axis : {&across, &up}) {
            axis->rescale();
            axis->scaleRange(1.1);
        }
        if (chart.isMap) {
            updateLayout();
            const bool wide = across.range().size() * chart.area->height() >
                              up.range().size() * chart.area->width();
            (wide ? up : across).setScaleRatio(wide ? &across : &up);
        }
    }
    replot(rpQueuedRefresh);
}

void CurvePlots::resizeEvent(QResizeEvent* event)
{
    QCustomPlot::resizeEvent(event);
    redraw();
}

} // namespace kb
