#include "app/workbench/parameter_row.h"

#include "app/panels/widgets.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>
#include <QToolTip>
#include <QWheelEvent>

namespace kb {
namespace {

constexpr int kSliderSteps = 1000;

// From press to release is one step to undo. The wheel scrolls past it, unless it was clicked.
class Slider : public QSlider {
public:
    explicit Slider(TuningModel& model) : QSlider(Qt::Horizontal), m_model(model) {}

protected:
    void mousePressEvent(QMouseEvent* event) override
    {
        m_model.beginGesture();
        QSlider::mousePressEvent(event);
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        QSlider::mouseReleaseEvent(event);
        m_model.endGesture();
    }

    void wheelEvent(QWheelEvent* event) override
    {
        if (hasFocus()) {
            QSlider::wheelEvent(event);
        } else {
            event->ignore();
        }
    }

private:
    TuningModel& m_model;
};

} // namespace

ParameterRow::ParameterRow(TuningModel& model, size_t index)
    : m_model(model),
      m_index(index),
      m_name(new QLabel),
      m_slider(new Slider(model)),
      m_field(new QLineEdit),
      m_reset(new QToolButton)
{
    const Parameter& parameter = kParameters[index];
    setObjectName(toQt(parameter.name));
    setToolTip(QString("%1\n%2 to %3 %4; standard %5")
                   .arg(toQt(parameter.help), inLocalForm(parameter.min),
                        inLocalForm(parameter.max), toQt(parameter.unit),
                        inLocalForm(parameter.standard)));
    m_name->setText(asTitle(parameter.key()));
    m_name->setFixedWidth(fontMetrics().horizontalAdvance(
        parameter.group() == "net" ? "Interpolation margin " : "Rolling resistance "));
    m_slider->setRange(0, kSliderSteps);
    m_slider->setPageStep(kSliderSteps / 20);
    m_slider->setMinimumWidth(60);
    m_slider->setFocusPolicy(Qt::StrongFocus);
    m_reset->setText("↺");
    m_reset->setToolTip("Reset to " + inLocalForm(parameter.standard));
    m_reset->setAutoRaise(true);
    m_reset->setFocusPolicy(Qt::NoFocus);
    m_reset->setFixedWidth(fontMetrics().height() + 4);
    QSizePolicy keepsItsPlace = m_reset->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_reset->setSizePolicy(keepsItsPlace);
    m_field->setFixedWidth(fontMetrics().horizontalAdvance("0000000"));
    m_field->setAlignment(Qt::AlignRight);
    QLabel* unit = makeNote(toQt(parameter.unit));
    unit->setFixedWidth(
        fontMetrics().horizontalAdvance(parameter.group() == "net" ? "ms" : "N/(m/s)²") + 2);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_name, m_slider, m_field, unit, m_reset}) {
        layout->addWidget(part);
    }
    connect(m_slider, &QSlider::valueChanged, this, [this](int step) {
        const Parameter& moved = kParameters[m_index];
        m_model.set(
            {{m_index, moved.rounded(mix(moved.min, moved.max, float(step) / kSliderSteps), 3)}});
    });
    connect(m_field, &QLineEdit::editingFinished, this, &ParameterRow::takeTypedValue);
    connect(m_field, &QLineEdit::returnPressed, m_slider, qOverload<>(&QWidget::setFocus));
    connect(m_reset, &QToolButton::clicked, this,
            [this] { m_model.set({{m_index, kParameters[m_index].standard}}); });
    connect(&model, &TuningModel::changed, this, &ParameterRow::refresh);
    refresh();
}

void ParameterRow::takeTypedValue()
{
    if (!m_field->isModified()) {
        return;
    }
    const Parameter& parameter = kParameters[m_index];
    const std::optional<float> value = readLocalNumber(m_field->text());
    m_field->setModified(false);
    if (value && parameter.allows(*value)) {
        m_model.set({{m_index, *value}});
    } else {
        QToolTip::showText(m_field->mapToGlobal(m_field->rect().bottomLeft()),
                           QString("Type a number from %1 to %2.")
                               .arg(inLocalForm(parameter.min), inLocalForm(parameter.max)));
    }
    refresh();
}

void ParameterRow::refresh()
{
    const Parameter& parameter = kParameters[m_index];
    const float value = m_model.values().values[m_index];
    const QSignalBlocker quiet(m_slider);
    if (!m_slider->isSliderDown()) {
        m_slider->setValue(rounded(shareOf(value, parameter.min, parameter.max) * kSliderSteps));
    }
    if (!m_field->isModified() && m_field->text() != inLocalForm(value)) {
        m_field->setText(inLocalForm(value));
    }
    m_slider->setEnabled(m_model.mayChange(m_index));
    m_field->setEnabled(m_model.mayChange(m_index));
    m_reset->setVisible(value != parameter.standard && m_model.mayChange(m_index));
    m_name->setForegroundRole(value == parameter.standard ? QPalette::WindowText : QPalette::Link);
}

} // namespace kb
