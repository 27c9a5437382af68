// The Tuning menu: opening and saving presets, undo, and the flip between A and B.
#pragma once

#include "app/workbench/recovery.h"

#include <QMenu>

namespace kb {

class PresetActions : public QObject {
    Q_OBJECT

public:
    PresetActions(TuningModel& model, QWidget& window);

    // Asks about each preset with unsaved changes. False if the user would rather stay.
    bool mayQuit();
    void restoreWork();

    Recovery recovery;
    QMenu menu{"&Tuning"};
    QMenu openMenu{"&Open"};
    QAction* save = nullptr;
    QAction* undo = nullptr;
    QAction* redo = nullptr;
    QAction* flip = nullptr;

signals:
    void problem(const QString& text);

private:
    void fillOpenMenu();
    void browse();
    void open(const QString& source);
    bool saveSlot(int index, bool askForName);
    bool mayDiscard(int index);
    bool attempt(const std::function<void()>& work);

    TuningModel& m_model;
    QWidget& m_window;
    QAction* m_browse = nullptr;
};

} // namespace kb
