#include "app/workbench/tuning_model.h"

#include "shell/text.h"

namespace kb {

TuningModel::TuningModel()
{
    for (PresetSlot& each : m_slots) {
        m_history.addStack(&each.history());
        connect(&each, &PresetSlot::changed, this, [this] { update(true); });
    }
    activate(0);
}

const Tuning& TuningModel::valuesOf(int index) const
{
    return index == m_active ? m_values : m_slots[index].values();
}

void TuningModel::set(const std::vector<Change>& changes, const QString& what)
{
    const auto isLocal = [](const Change& change) { return kParameters[change.first].isLocal(); };
    const bool onlyLocal = std::ranges::all_of(changes, isLocal);
    if (changes.empty() || (!onlyLocal && !m_roomIsOurs)) {
        return;
    }
    Tuning values = onlyLocal ? m_own : m_values;
    for (const auto& [index, value] : changes) {
        values.values[index] = value;
    }
    if (!onlyLocal && std::exchange(m_room, std::nullopt) && m_values != m_own) {
        emit m_slots[m_active].noticed(
            "This preset now has the room's values. Undo brings yours back.", true);
    }
    m_slots[m_active].edit(values, what.isEmpty() ? toQt(kParameters[changes[0].first].name) : what,
                           m_gesture);
    update(false);
}

void TuningModel::activate(int index)
{
    m_active = index;
    m_history.setActiveStack(&m_slots[index].history());
    if (m_roomIsOurs) {
        m_room.reset();
    }
    update(true);
}

void TuningModel::follow(const Tuning& room, bool isOurs)
{
    m_room = room;
    update(std::exchange(m_roomIsOurs, isOurs) != isOurs);
}

void TuningModel::leaveRoom()
{
    m_roomIsOurs = true;
    activate(m_active);
}

void TuningModel::update(bool force)
{
    const Tuning& own = m_slots[m_active].values();
    if (std::exchange(m_own, own).withLocalsOf(own) != own && m_roomIsOurs) {
        m_room.reset();
    }
    const Tuning values = m_room.value_or(own).withLocalsOf(own);
    if (std::exchange(m_values, values) != values || force) {
        emit changed();
    }
}

} // namespace kb
