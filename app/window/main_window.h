// The window: the arena in the middle, docks around it, and the menus.
#pragma once

#include "app/menus/pages.h"
#include "app/window/docks.h"
#include "app/workbench/preset_actions.h"

#include <QMainWindow>

namespace kb {

class GhostPanel;
class GraphPanel;
class PresetBar;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Settings& settings, const PlayOptions& options, QSize viewSize);
    ~MainWindow() override;

    // Shows the window: with the arena view as large as was asked for, or else as it last was.
    void open(Layout layout, bool sizeWasGiven);
    void arrange(Layout layout);

    Director& director() { return m_director; }
    ArenaView& view() { return *m_view; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void applySettings();
    QSize sizeFor(Layout layout);
    void addPanels();
    void addWorkbench();
    void addDebugger();
    void addFileMenu();
    void addTuningActions();
    void addViewMenu();
    void saveAs(const QString& title, const QString& filter, const QString& suffix,
                const std::function<void(const QString&)>& save);
    void tell(const QString& problem);

    Settings& m_settings;
    ArenaView* m_view;
    Director m_director;
    Pages m_pages;
    PresetActions m_presets;
    std::unique_ptr<PresetBar> m_presetBar; // gathers notices until there is a dock to take it
    GhostPanel* m_ghost = nullptr;
    GraphPanel* m_graphs = nullptr;
    QMenu* m_viewMenu = nullptr;
    Docks m_docks;
    bool m_keepsGeometry = false;
};

} // namespace kb
