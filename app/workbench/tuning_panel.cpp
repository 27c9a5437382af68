#include "app/workbench/tuning_panel.h"

#include "app/panels/widgets.h"
#include "app/workbench/parameter_row.h"

#include <QCheckBox>
#include <QGroupBox>
#include <QLineEdit>
#include <QSet>
#include <QVBoxLayout>

namespace kb {

TuningPanel::TuningPanel(TuningModel& model, QWidget* heading)
    : m_model(model),
      m_search(new QLineEdit),
      m_onlyChanged(new QCheckBox("Only changed")),
      m_nothingFound(makeNote("No parameter matches."))
{
    m_search->setObjectName("search");
    m_search->setPlaceholderText("Search names and effects");
    m_search->setClearButtonEnabled(true);
    m_search->setFocusPolicy(Qt::ClickFocus);
    auto* finding = new QHBoxLayout;
    finding->addWidget(m_search);
    finding->addWidget(m_onlyChanged);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(heading);
    layout->addLayout(finding);
    layout->addWidget(scrolling(makeSliders()), 1);

    connect(m_search, &QLineEdit::textChanged, this, &TuningPanel::filter);
    connect(m_search, &QLineEdit::returnPressed, m_search, &QWidget::clearFocus);
    connect(m_onlyChanged, &QCheckBox::toggled, this, &TuningPanel::filter);
    connect(&model, &TuningModel::changed, this, [this] {
        if (m_onlyChanged->isChecked()) {
            filter();
        }
    });
    filter();
}

QWidget* TuningPanel::makeSliders()
{
    auto* sliders = new QWidget;
    auto* layout = new QVBoxLayout(sliders);
    layout->setContentsMargins({});
    layout->addWidget(m_nothingFound);
    QVBoxLayout* rows = nullptr;
    for (size_t index = 0; index < kParameters.size(); ++index) {
        const std::string_view group = kParameters[index].group();
        if (group == "net") {
            continue; // the netcode panel has these
        }
        if (!rows || group != kParameters[index - 1].group()) {
            auto* box = new QGroupBox(asTitle(group));
            rows = new QVBoxLayout(box);
            rows->setSpacing(2);
            layout->addWidget(box);
        }
        m_rows.push_back({index, new ParameterRow(m_model, index)});
        rows->addWidget(m_rows.back().widget);
    }
    layout->addStretch();
    return sliders;
}

void TuningPanel::filter()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    QSet<QWidget*> groupsInUse;
    for (const auto& [index, widget] : m_rows) {
        const Parameter& parameter = kParameters[index];
        const QString text = toQt(parameter.name) + " " + toQt(parameter.help);
        // A slider that is dragged through its standard value must not vanish.
        const bool changed =
            m_model.values().values[index] != parameter.standard || widget->underMouse();
        const bool shown = (changed || !m_onlyChanged->isChecked()) &&
                           std::ranges::all_of(words, [&](const QString& word) {
                               return text.contains(word, Qt::CaseInsensitive);
                           });
        widget->setVisible(shown);
        if (shown) {
            groupsInUse.insert(widget->parentWidget());
        }
    }
    for (const Row& row : m_rows) {
        row.widget->parentWidget()->setVisible(groupsInUse.contains(row.widget->parentWidget()));
    }
    m_nothingFound->setVisible(groupsInUse.isEmpty());
}

} // namespace kb
