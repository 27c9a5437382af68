// Above the sliders: which preset is active, its buttons, and the latest word on its files.
#pragma once

#include "app/workbench/preset_actions.h"

class QLabel;
class QPushButton;

namespace kb {

class PresetBar : public QWidget {
    Q_OBJECT

public:
    PresetBar(TuningModel& model, PresetActions& actions);

    void showNotice(const QString& text, bool isProblem);

private:
    QWidget* makeRecoveryOffer(PresetActions& actions);
    void refresh();

    TuningModel& m_model;
    std::array<QPushButton*, TuningModel::kSlots> m_slots{};
    QLabel* m_readOnly;
    QLabel* m_notice;
};

} // namespace kb
