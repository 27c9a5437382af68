#include "app/workbench/aim_bar.h"

#include "app/panels/widgets.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QtConcurrentRun>

namespace kb {

AimBar::AimBar(TuningModel& model)
    : m_model(model),
      m_figure(new QComboBox),
      m_wanted(new QLineEdit),
      m_unit(new QLabel),
      m_parameter(new QComboBox),
      m_outcome(makeNote())
{
    for (const ManoeuvreInfo& info : kManoeuvres) {
        m_figure->addItem(toQt(info.title).toLower());
    }
    for (size_t index = 0; index < kParameters.size(); ++index) {
        if (affectsHandling(kParameters[index])) {
            m_parameter->addItem(toQt(kParameters[index].name), int(index));
        }
    }
    m_wanted->setObjectName("wanted");
    m_wanted->setFixedWidth(fontMetrics().horizontalAdvance("0000000"));
    m_wanted->setFocusPolicy(Qt::ClickFocus);
    m_outcome->setObjectName("outcome");
    m_outcome->setWordWrap(false);
    m_outcome->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* find = new QPushButton("Find it");

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part :
         std::initializer_list<QWidget*>{new QLabel("Aim for a"), m_figure, new QLabel("of"),
                                         m_wanted, m_unit, m_parameter, find}) {
        layout->addWidget(part);
    }
    layout->addWidget(m_outcome, 1);

    connect(m_figure, &QComboBox::currentIndexChanged, this, &AimBar::suggestParameter);
    connect(find, &QPushButton::clicked, this, &AimBar::search);
    connect(m_wanted, &QLineEdit::returnPressed, this, &AimBar::search);
    connect(&m_work, &QFutureWatcherBase::finished, this, &AimBar::takeResult);
    connect(&model, &TuningModel::changed, this, [this] { setEnabled(m_model.roomIsOurs()); });
    suggestParameter();
}

void AimBar::suggestParameter()
{
    constexpr std::array<ParameterName, kManoeuvres.size()> kUsual{
        "engine.force",          "body.mass",  "engine.brake_force", "tyres.grip",
        "steering.countersteer", "air.gravity"};
    const int figure = m_figure->currentIndex();
    m_parameter->setCurrentIndex(m_parameter->findData(int(kUsual[figure].index)));
    m_unit->setText(toQt(kManoeuvres[figure].unit) + " by");
}

void AimBar::search()
{
    const std::optional<float> wanted = readLocalNumber(m_wanted->text());
    if (!wanted || *wanted <= 0) {
        m_outcome->setText("Type a number above 0, such as " + inLocalForm(12.5F) + ".");
        return;
    }
    m_wanted->clearFocus();
    m_outcome->setText("Searching…");
    m_searched = size_t(m_parameter->currentData().toInt());
    m_searchedFrom = m_model.values();
    m_work.setFuture(QtConcurrent::run(
        aimFor, Aim{Manoeuvre(m_figure->currentIndex()), *wanted, m_searched}, m_searchedFrom));
}

void AimBar::takeResult()
{
    if (m_model.values() != m_searchedFrom) {
        m_outcome->setText("The values changed during the search. Try again.");
        return;
    }
    const AimResult result = m_work.result();
    m_outcome->setText(toQt(result.explanation));
    m_outcome->setToolTip(m_outcome->text());
    if (result.value) {
        m_model.set({{m_searched, *result.value}});
    }
}

} // namespace kb
