// The values that the sliders show: those of preset A or B, unless the room is someone else's.
#pragma once

#include "app/workbench/preset_slot.h"

#include <QUndoGroup>

namespace kb {

class TuningModel : public QObject {
    Q_OBJECT

public:
    static constexpr int kSlots = 2;
    static QChar letterOf(int slot) { return QChar('A' + slot); }

    TuningModel();

    const Tuning& values() const { return m_values; }
    bool mayChange(size_t index) const { return m_roomIsOurs || kParameters[index].isLocal(); }
    bool roomIsOurs() const { return m_roomIsOurs; }

    using Change = std::pair<size_t, float>;
    void set(const std::vector<Change>& changes, const QString& what = {});
    // Everything set between the two is one step to undo.
    void beginGesture() { m_gesture = ++m_lastGesture; }
    void endGesture() { m_gesture = -1; }

    PresetSlot& slot(int index) { return m_slots[index]; }
    // As shown, for the active one.
    const Tuning& valuesOf(int index) const;
    int active() const { return m_active; }
    void activate(int index);
    QUndoGroup& history() { return m_history; }

    // A room's values are shown in place of the preset's. A player who inherits the room keeps
    // them, until they change a value or choose a preset.
    void follow(const Tuning& room, bool isOurs);
    void leaveRoom();

signals:
    void changed();

private:
    void update(bool force);

    std::array<PresetSlot, kSlots> m_slots;
    QUndoGroup m_history;
    int m_active = 0;
    int m_gesture = -1;
    int m_lastGesture = 0;
    std::optional<Tuning> m_room;
    bool m_roomIsOurs = true;
    Tuning m_own;
    Tuning m_values;
};

} // namespace kb
