// The handling sheet of A beside B, worked out on another thread whenever either changes.
#pragma once

#include "app/workbench/tuning_model.h"
#include "handling/handling.h"

#include <QFutureWatcher>
#include <QWidget>

class QTableWidget;

namespace kb {

class CurvePlots;

class HandlingPanel : public QWidget {
    Q_OBJECT

public:
    explicit HandlingPanel(TuningModel& model);

signals:
    void refreshed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Tunings = std::array<Tuning, TuningModel::kSlots>;
    using Sheets = std::array<HandlingSheet, TuningModel::kSlots>;

    void measure();
    void showSheets();

    TuningModel& m_model;
    QTableWidget* m_table;
    CurvePlots* m_plots;
    std::optional<Tunings> m_measured;
    QFutureWatcher<Sheets> m_work;
    bool m_working = false;
};

} // namespace kb
