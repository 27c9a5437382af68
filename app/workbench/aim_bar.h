// The designer types a wanted figure and picks a parameter; its value is found and set.
#pragma once

#include "app/workbench/tuning_model.h"
#include "handling/aim.h"

#include <QFutureWatcher>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace kb {

class AimBar : public QWidget {
public:
    explicit AimBar(TuningModel& model);

private:
    void suggestParameter();
    void search();
    void takeResult();

    TuningModel& m_model;
    QComboBox* m_figure;
    QLineEdit* m_wanted;
    QLabel* m_unit;
    QComboBox* m_parameter;
    QLabel* m_outcome;
    QFutureWatcher<AimResult> m_work;
    size_t m_searched = 0;
    Tuning m_searchedFrom;
};

} // namespace kb
