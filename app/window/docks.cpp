#include "app/window/docks.h"

#include "shell/text.h"

#include <QAction>
#include <QSettings>

#include <ranges>

namespace kb {

Docks::Docks(QMainWindow& window) : m_window(window)
{
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

// The panels go now, before what they refer to.
Docks::~Docks()
{
    store();
    for (const Dock& dock : m_docks) {
        dock.widget->toggleViewAction()->disconnect();
        delete dock.widget;
    }
}

QDockWidget* Docks::add(const QString& title, QWidget* panel, Qt::DockWidgetArea area,
                        Layout shownIn, QSize size)
{
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setWidget(panel);
    m_window.addDockWidget(area, dock);
    dock->hide();
    m_docks.push_back({dock, shownIn, size});
    return dock;
}

QList<QAction*> Docks::toggles() const
{
    QList<QAction*> actions;
    for (const Dock& dock : m_docks) {
        actions << dock.widget->toggleViewAction();
    }
    return actions;
}

QString Docks::key() const
{
    return "docks/" + toQt(kLayoutNames[size_t(m_layout)]);
}

// The play layout is always bare.
void Docks::store() const
{
    if (m_keeping && m_layout != Layout::Play) {
        QSettings().setValue(key(), m_window.saveState());
    }
}

void Docks::arrange(Layout layout)
{
    store();
    m_layout = layout;
    if (!m_window.restoreState(QSettings().value(key()).toByteArray())) {
        reset();
    }
}

void Docks::reset()
{
    m_window.restoreState(m_standard);
    QList<QDockWidget*> shown;
    QList<int> widths;
    QList<int> heights;
    for (const Dock& dock : m_docks) {
        dock.widget->setVisible(dock.shownIn == m_layout);
    }
    for (const Dock& dock : m_docks | std::views::reverse) {
        if (dock.shownIn == m_layout) {
            dock.widget->raise(); // so that the first of each set of tabs ends on top
            shown << dock.widget;
            widths << dock.size.width();
            heights << dock.size.height();
        }
    }
    m_window.resizeDocks(shown, widths, Qt::Horizontal);
    m_window.resizeDocks(shown, heights, Qt::Vertical);
}

} // namespace kb
