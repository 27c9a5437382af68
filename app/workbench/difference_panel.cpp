#include "app/workbench/difference_panel.h"

#include "app/panels/widgets.h"

#include <QVBoxLayout>

namespace kb {

DifferencePanel::DifferencePanel(TuningModel& model)
    : m_model(model),
      m_summary(makeNote()),
      m_table(makeTable({"Parameter", "A", "B", "Unit", "How it feels"}))
{
    m_table->setObjectName("differences");
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->horizontalHeader()->setMinimumSectionSize(70);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_summary);
    layout->addWidget(m_table);
    connect(&model, &TuningModel::changed, this, &DifferencePanel::refresh);
    connect(m_table, &QTableWidget::cellDoubleClicked, this, [this](int row) {
        const size_t index = m_listed.at(row);
        m_model.set({{index, m_model.valuesOf(1 - m_model.active()).values[index]}});
    });
}

void DifferencePanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void DifferencePanel::refresh()
{
    if (!isVisible()) {
        return;
    }
    const Tuning& a = m_model.valuesOf(0);
    const Tuning& b = m_model.valuesOf(1);
    m_listed.clear();
    for (size_t index = 0; index < kParameters.size(); ++index) {
        if (a.values[index] != b.values[index]) {
            m_listed.push_back(index);
        }
    }
    m_table->setRowCount(int(m_listed.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const size_t index = m_listed[row];
        const Parameter& parameter = kParameters[index];
        setRow(*m_table, row,
               {toQt(parameter.name), inLocalForm(a.values[index]), inLocalForm(b.values[index]),
                toQt(parameter.unit), toQt(parameter.help)});
        for (int slot = 0; slot < TuningModel::kSlots; ++slot) {
            m_table->item(row, slot + 1)->setForeground(QColor(kPresetColours[slot]));
        }
    }
    m_summary->setText(
        m_listed.empty()
            ? "A and B are the same. Choose one, and open another preset or move a slider."
            : "Double-click a line to take the other preset's value.");
}

} // namespace kb
