// A slider for every parameter, grouped and searchable, which changes the running match.
#pragma once

#include "app/workbench/tuning_model.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;

namespace kb {

class TuningPanel : public QWidget {
public:
    TuningPanel(TuningModel& model, QWidget* heading);

private:
    struct Row {
        size_t index;
        QWidget* widget;
    };

    QWidget* makeSliders();
    void filter();

    TuningModel& m_model;
    QLineEdit* m_search;
    QCheckBox* m_onlyChanged;
    QWidget* m_nothingFound;
    std::vector<Row> m_rows;
};

} // namespace kb
