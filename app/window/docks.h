// The window's docks, which layout shows which, and how the user last arranged each layout.
#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace kb {

enum class Layout : uint8_t { Play, Tune, Debug };

inline constexpr std::array<std::string_view, 3> kLayoutNames{"play", "tune", "debug"};

class Docks {
public:
    explicit Docks(QMainWindow& window);
    Docks(const Docks&) = delete;
    Docks& operator=(const Docks&) = delete;
    ~Docks();

    // A bottom dock's size is its height, and a side dock's its width and share of the height.
    QDockWidget* add(const QString& title, QWidget* panel, Qt::DockWidgetArea area, Layout shownIn,
                     QSize size);
    // Once all are added and tabbed.
    void noteStandard() { m_standard = m_window.saveState(); }

    void arrange(Layout layout);
    void reset();
    // Until this is called, what is arranged is not the user's doing and is not stored.
    void keepChanges() { m_keeping = true; }

    Layout layout() const { return m_layout; }
    QList<QAction*> toggles() const;

private:
    struct Dock {
        QDockWidget* widget;
        Layout shownIn;
        QSize size;
    };

    QString key() const;
    void store() const;

    QMainWindow& m_window;
    std::vector<Dock> m_docks;
    QByteArray m_standard;
    Layout m_layout = Layout::Play;
    bool m_keeping = false;
};

} // namespace kb
