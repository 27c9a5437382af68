// One parameter: its name, a slider, a field for an exact value, and a reset once it is changed.
#pragma once

#include "app/workbench/tuning_model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QSlider;
class QToolButton;

namespace kb {

class ParameterRow : public QWidget {
    Q_OBJECT

public:
    ParameterRow(TuningModel& model, size_t index);

private:
    void refresh();
    void takeTypedValue();

    TuningModel& m_model;
    size_t m_index;
    QLabel* m_name;
    QSlider* m_slider;
    QLineEdit* m_field;
    QToolButton* m_reset;
};

} // namespace kb
