// The controls of a recording: play, step, seek, speed and camera.
#pragma once

#include "app/match/director.h"

#include <QToolBar>

class QComboBox;
class QLabel;
class QSlider;

namespace kb {

class TimelineBar : public QToolBar {
    Q_OBJECT

public:
    explicit TimelineBar(Director& director);

private:
    void addControl(const QString& text, const QString& help, const QKeySequence& key,
                    const std::function<void(Playback&)>& act);
    void reset();
    void refresh();

    Director& m_director;
    QSlider* m_position;
    QLabel* m_time;
    QComboBox* m_speed;
    QComboBox* m_camera;
    QAction* m_play = nullptr;
    QAction* m_close = nullptr;
};

} // namespace kb
