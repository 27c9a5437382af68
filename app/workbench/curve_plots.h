// Small charts side by side, each with a curve for preset A and one for B.
#pragma once

#include "handling/handling.h"

#include <qcustomplot.h>

namespace kb {

class CurvePlots : public QCustomPlot {
public:
    CurvePlots();

    // A map has the same scale on both axes.
    void addChart(const QString& title, bool isMap);
    // A point that is not a number breaks the curve.
    void setCurve(size_t chart, int slot, const std::vector<Trial::Point>& points);
    void redraw();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Chart {
        QCPAxisRect* area;
        bool isMap;
        std::array<QCPCurve*, 2> curves{};
    };

    std::vector<Chart> m_charts;
};

} // namespace kb
