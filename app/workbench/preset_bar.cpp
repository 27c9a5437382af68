#include "app/workbench/preset_bar.h"

#include "app/panels/widgets.h"

#include <QDateTime>
#include <QHBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace kb {

PresetBar::PresetBar(TuningModel& model, PresetActions& actions)
    : m_model(model),
      m_readOnly(makeNote("Only a room's host can change its values. The camera's are your own.")),
      m_notice(makeNote())
{
    auto* choice = new QHBoxLayout;
    for (int index = 0; index < TuningModel::kSlots; ++index) {
        QPushButton* button = m_slots[index] = new QPushButton;
        button->setObjectName(QString("slot") + TuningModel::letterOf(index));
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setFocusPolicy(Qt::NoFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setStyleSheet(
            QString(
                "QPushButton { border: 2px solid %1; border-radius: 5px; padding: 4px; color: %1; }"
                "QPushButton:checked { background: %1; color: #12162a; font-weight: bold; }")
                .arg(QColor(kPresetColours[index]).name()));
        connect(button, &QPushButton::clicked, this, [this, index] { m_model.activate(index); });
        connect(&model.slot(index), &PresetSlot::noticed, this, &PresetBar::showNotice);
        choice->addWidget(button);
    }

    auto* buttons = new QHBoxLayout;
    for (QAction* action :
         {actions.openMenu.menuAction(), actions.save, actions.undo, actions.redo}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setFocusPolicy(Qt::NoFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        buttons->addWidget(button);
    }

    m_notice->setObjectName("notice");
    m_notice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    showNotice("F4 flips between A and B. F5 sends out a ghost.", false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(choice);
    layout->addLayout(buttons);
    for (QWidget* part :
         std::initializer_list<QWidget*>{makeRecoveryOffer(actions), m_readOnly, m_notice}) {
        layout->addWidget(part);
    }
    connect(&model, &TuningModel::changed, this, &PresetBar::refresh);
    connect(&actions.recovery, &Recovery::failed, this,
            [this](const QString& why) { showNotice(why, true); });
    refresh();
}

QWidget* PresetBar::makeRecoveryOffer(PresetActions& actions)
{
    auto* offer = new QWidget(this);
    QLabel* text = makeNote();
    text->setForegroundRole(QPalette::Link);
    auto* restore = new QPushButton("Restore");
    auto* discard = new QPushButton("Discard");
    restore->setObjectName("restore");
    auto* layout = new QHBoxLayout(offer);
    layout->setContentsMargins({});
    layout->addWidget(text, 1);
    layout->addWidget(restore);
    layout->addWidget(discard);

    Recovery& recovery = actions.recovery;
    const auto show = [offer, text, &recovery] {
        const std::optional<QDateTime> since = recovery.waitingSince();
        offer->setVisible(since.has_value());
        text->setText("Unsaved work is left from " +
                      QLocale().toString(since.value_or(QDateTime()), QLocale::ShortFormat) + ".");
    };
    connect(restore, &QPushButton::clicked, &actions, &PresetActions::restoreWork);
    connect(discard, &QPushButton::clicked, &recovery, &Recovery::discard);
    connect(&recovery, &Recovery::waitingChanged, offer, show);
    show();
    return offer;
}

void PresetBar::showNotice(const QString& text, bool isProblem)
{
    m_notice->setText(text);
    m_notice->setForegroundRole(isProblem ? QPalette::BrightText : QPalette::PlaceholderText);
}

void PresetBar::refresh()
{
    for (int index = 0; index < TuningModel::kSlots; ++index) {
        const PresetSlot& slot = m_model.slot(index);
        const QString title =
            fontMetrics().elidedText(slot.title(), Qt::ElideMiddle, 140).replace('&', "&&");
        m_slots[index]->setText(TuningModel::letterOf(index) + (": " + title) +
                                (slot.isModified() ? " •" : ""));
        m_slots[index]->setToolTip("<p>" + slot.source().toHtmlEscaped() + "</p>");
    }
    m_slots[m_model.active()]->setChecked(true);
    m_readOnly->setVisible(!m_model.roomIsOurs());
}

} // namespace kb
