#include "app/panels/timeline_bar.h"

#include "app/panels/widgets.h"
#include "trace/causes.h"

#include <QComboBox>
#include <QProxyStyle>
#include <QSlider>

namespace kb {
namespace {

constexpr std::array kSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

// A click on the groove goes straight there.
class SeekStyle : public QProxyStyle {
public:
    SeekStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        return hint == SH_Slider_AbsoluteSetButtons
                   ? int(Qt::LeftButton)
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

void stepBy(Playback& playback, int32_t ticks)
{
    playback.setPlaying(false);
    playback.seek(playback.position() + ticks);
}

} // namespace

TimelineBar::TimelineBar(Director& director)
    : m_director(director),
      m_position(new QSlider(Qt::Horizontal)),
      m_time(new QLabel),
      m_speed(new QComboBox),
      m_camera(new QComboBox)
{
    addControl("Pause", "Play or pause", Qt::Key_P,
               [](Playback& playback) { playback.setPlaying(!playback.isPlaying()); });
    m_play = actions().back();
    widgetForAction(m_play)->setFixedWidth(fontMetrics().horizontalAdvance("Pause") + 20);
    addControl("−1", "Back a tick", Qt::Key_Comma,
               [](Playback& playback) { stepBy(playback, -1); });
    addControl("+1", "On a tick", Qt::Key_Period, [](Playback& playback) { stepBy(playback, 1); });

    auto* seekStyle = new SeekStyle;
    seekStyle->setParent(this);
    m_position->setStyle(seekStyle);
    m_position->setObjectName("position");
    m_position->setPageStep(10 * kTickRate);
    m_time->setObjectName("time");
    m_time->setMargin(4);
    for (const double speed : kSpeeds) {
        m_speed->addItem(QLocale().toString(speed) + "×", speed);
    }
    m_camera->setToolTip(
        "Whose kart to follow. The driving keys fly the free camera; drag to turn it.");
    m_camera->setMinimumContentsLength(9);
    m_camera->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (QWidget* part : std::initializer_list<QWidget*>{m_position, m_time, m_speed, m_camera}) {
        addWidget(part);
    }
    m_close = addAction("Close", &director, &Director::backToLive);

    connect(m_position, &QSlider::valueChanged, this, [this](int ticks) {
        m_director.playback()->seek(m_director.playback()->recording().first() + ticks);
    });
    connect(m_speed, &QComboBox::activated, this,
            [this] { m_director.playback()->speed = m_speed->currentData().toDouble(); });
    connect(m_camera, &QComboBox::activated, this,
            [this] { m_director.playback()->followed = Seat(m_camera->currentData().toInt()); });
    connect(&director, &Director::sourceChanged, this, &TimelineBar::reset);
    refreshWhileVisible(this, std::chrono::milliseconds(100), &TimelineBar::refresh);
    reset();
}

void TimelineBar::addControl(const QString& text, const QString& help, const QKeySequence& key,
                             const std::function<void(Playback&)>& act)
{
    QAction* action = addAction(text, this, [this, act] {
        act(*m_director.playback());
        refresh();
    });
    action->setShortcut(key);
    action->setToolTip(help + " (" + key.toString() + ")");
}

void TimelineBar::reset()
{
    const Playback* playback = m_director.playback();
    setVisible(playback != nullptr);
    setEnabled(playback != nullptr);
    if (!playback) {
        return;
    }
    const Recording& recording = playback->recording();
    const QSignalBlocker quiet(m_position);
    m_position->setRange(0, recording.last() - recording.first());
    m_speed->setCurrentIndex(m_speed->findData(playback->speed));
    m_camera->clear();
    m_camera->addItem("Free camera", int(NoSeat));
    const Roster& roster = playback->log().roster();
    for (Seat seat{}; seat < recording.seats(); ++seat) {
        if (size_t(seat) < roster.seats.size() && !roster.seats[seat].name.empty()) {
            m_camera->addItem(toQt(nameOf(seat, roster)), int(seat));
        }
    }
    m_close->setText(m_director.live() ? "Back to live" : "Close");
    refresh();
}

void TimelineBar::refresh()
{
    const Playback* playback = m_director.playback();
    if (!playback) {
        return;
    }
    const Recording& recording = playback->recording();
    if (!m_position->isSliderDown()) {
        const QSignalBlocker quiet(m_position);
        m_position->setValue(playback->position() - recording.first());
    }
    m_play->setText(playback->isPlaying() ? "Pause" : "Play");
    m_camera->setCurrentIndex(m_camera->findData(int(playback->followed)));
    const DrawnKart* kart = m_director.picture().followedKart();
    m_time->setText(QString("%1 · tick %2%3%4")
                        .arg(formatTick(playback->position()))
                        .arg(playback->position().count)
                        .arg(recording.truncated() ? " · cut short" : "",
                             kart && kart->state.isSketch ? " · a sketch" : ""));
    m_time->setMinimumWidth(std::max(m_time->minimumWidth(), m_time->sizeHint().width()));
}

} // namespace kb
