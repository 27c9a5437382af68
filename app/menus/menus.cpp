#include "app/menus/menus.h"

#include "app/hud/assign.h"

#include <QHash>

namespace kb {

Menus::Menus()
{
    for (size_t index = 0; index < m_rows.size(); ++index) {
        m_rows[index].index = int(index);
    }
}

QVariantList Menus::rows()
{
    QVariantList list;
    for (MenuRow& row : m_rows) {
        list << QVariant::fromValue(&row);
    }
    return list;
}

const MenuEntry* Menus::current() const
{
    return size_t(m_current) < m_content.entries.size() ? &m_content.entries[m_current] : nullptr;
}

// Coming back to a page finds the line that it was left by, until a match begins or is resumed.
void Menus::show(Page page, const QString& message)
{
    m_placesLeft[m_page] = m_current;
    if (page == Playing || page == Connecting) {
        m_placesLeft.clear();
    }
    // No line is lit while joining, or a second Enter would choose Cancel.
    m_current = page == Connecting ? -1 : m_placesLeft[page];
    m_page = page;
    m_message = message;
    m_content = {};
    refresh();
    emit changed();
    emit pageChanged();
}

void Menus::refresh()
{
    // Lines come and go with the match, which must not put another under the player's finger.
    const QString label = current() ? current()->look.label : QString();
    m_content = build(m_page);
    std::vector<MenuEntry>& entries = m_content.entries;
    entries.resize(std::min(entries.size(), m_rows.size()));
    m_current = std::min(m_current, std::max(int(entries.size()) - 1, 0));
    if (current() && current()->look.label != label) {
        const auto moved = std::ranges::find(entries, label,
                                             [](const MenuEntry& each) { return each.look.label; });
        m_current = moved == entries.end() ? m_current : int(moved - entries.begin());
    }
    for (MenuRow& row : m_rows) {
        MenuRow::Look look =
            size_t(row.index) < entries.size() ? entries[row.index].look : MenuRow::Look{};
        look.current = row.index == m_current;
        row.show(look);
    }
    if (assignAll(std::tie(m_title, m_note), {m_content.title, m_content.note})) {
        emit changed();
    }
}

void Menus::point(int row)
{
    if (row != m_current && size_t(row) < m_content.entries.size()) {
        m_current = row;
        emit clicked();
        refresh();
    }
}

// With no step, the line is chosen.
void Menus::act(int step)
{
    const MenuEntry entry = *current(); // acting may replace the page
    const auto count = int(m_content.entries.size());
    if (entry.adjust) {
        entry.adjust(step == 0 ? 1 : step);
    } else if (entry.look.kind == MenuRow::Card && step != 0) {
        point((m_current + step + count) % count);
    } else if (step != 0) {
        return;
    } else if (entry.choose) {
        entry.choose();
    } else {
        point(m_current + 1);
    }
    emit clicked();
    refresh();
}

void Menus::click(int row, int step)
{
    point(row);
    if (row == m_current && current() && !current()->edit) {
        act(step);
    }
}

void Menus::edit(int row, const QString& text)
{
    if (size_t(row) < m_content.entries.size() && m_content.entries[row].edit) {
        MenuEntry(m_content.entries[row]).edit(text);
        refresh();
    }
}

void Menus::perform(Gesture gesture)
{
    const auto count = int(m_content.entries.size());
    if (gesture == Gesture::Back || gesture == Gesture::Menu) {
        if (const std::function<void()> back = m_content.back) {
            back();
        }
    } else if (count == 0) {
        emit gestured(gesture);
    } else if (gesture == Gesture::Up || gesture == Gesture::Down) {
        point(((gesture == Gesture::Up ? std::max(m_current, 0) - 1 : m_current + 1) + count) %
              count);
    } else if (gesture != Gesture::Ready && current()) {
        act(gesture == Gesture::Left ? -1 : gesture == Gesture::Right ? 1 : 0);
    }
}

bool Menus::press(int key, bool repeated)
{
    static const QHash<int, Gesture> kKeys{
        {Qt::Key_Up, Gesture::Up},         {Qt::Key_Backtab, Gesture::Up},
        {Qt::Key_Down, Gesture::Down},     {Qt::Key_Tab, Gesture::Down},
        {Qt::Key_Left, Gesture::Left},     {Qt::Key_Right, Gesture::Right},
        {Qt::Key_Return, Gesture::Accept}, {Qt::Key_Enter, Gesture::Accept},
        {Qt::Key_Escape, Gesture::Back}};
    if (key == Qt::Key_T && (m_page == Playing || m_page == Results)) {
        emit chatWanted();
        return true;
    }
    const auto found = kKeys.find(key);
    if (found != kKeys.end() && !(repeated && *found >= Gesture::Accept)) {
        perform(*found);
    }
    return found != kKeys.end();
}

} // namespace kb
