// The look that all charts share.
#pragma once

#include "app/view/palette.h"

#include <qcustomplot.h>

namespace kb {

inline void styleCharts(QCustomPlot& plot)
{
    plot.setBackground(plot.palette().base());
    plot.setNotAntialiasedElements(QCP::aeAll);
    plot.setPlottingHint(QCP::phFastPolylines);
}

inline void styleChart(QCPAxisRect& area, const QString& heading)
{
    QCustomPlot* plot = area.parentPlot();
    for (QCPAxis* axis : area.axes(QCPAxis::atLeft | QCPAxis::atBottom)) {
        axis->setBasePen(QColor(kGridColour));
        axis->setTicks(true);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelColor(plot->palette().placeholderText().color());
        axis->grid()->setPen(QColor(kGridColour));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    auto* title = new QCPItemText(plot);
    title->setClipToAxisRect(false);
    title->position->setType(QCPItemPosition::ptAxisRectRatio);
    title->position->setAxisRect(&area);
    title->position->setCoords(0, 0);
    title->setPositionAlignment(Qt::AlignLeft | Qt::AlignBottom);
    title->setColor(plot->palette().text().color());
    title->setFont(plot->font());
    title->setText(heading);
}

} // namespace kb
