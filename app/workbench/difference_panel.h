// The values in which presets A and B differ.
#pragma once

#include "app/workbench/tuning_model.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace kb {

class DifferencePanel : public QWidget {
public:
    explicit DifferencePanel(TuningModel& model);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    TuningModel& m_model;
    QLabel* m_summary;
    QTableWidget* m_table;
    std::vector<size_t> m_listed;
};

} // namespace kb
