#include "app/window/main_window.h"

#include "app/panels/corrections_panel.h"
#include "app/panels/links_panel.h"
#include "app/panels/netcode_panel.h"
#include "app/panels/snapshot_panel.h"
#include "app/panels/statistics_panel.h"
#include "app/panels/timeline_bar.h"
#include "app/panels/widgets.h"
#include "app/workbench/difference_panel.h"
#include "app/workbench/ghost_panel.h"
#include "app/workbench/handling_panel.h"
#include "app/workbench/preset_bar.h"
#include "app/workbench/telemetry_panel.h"
#include "app/workbench/tuning_panel.h"
#include "app/workbench/tyre_curve.h"
#include "shell/files.h"
#include "shell/text.h"
#include "tuning/input_error.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QStyle>

#include <iostream>

namespace kb {
namespace {

constexpr auto kRecordingFilter = "KartBattle recordings (*.kbr)";
constexpr auto kGeometryKey = "view/geometry";

} // namespace

MainWindow::MainWindow(Settings& settings, const PlayOptions& options, QSize viewSize)
    : m_settings(settings),
      m_view(new ArenaView(viewSize)),
      m_director(*m_view, settings, options),
      m_pages(m_director, m_view->menus(), settings),
      m_presets(m_director.tuning(), *this),
      m_presetBar(std::make_unique<PresetBar>(m_director.tuning(), m_presets)),
      m_docks(*this)
{
    setWindowTitle("KartBattle");
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_view, 1);
    layout->addWidget(new TimelineBar(m_director));
    setCentralWidget(centre);

    // Unlike the other panels it is there from the start, as the Match menu exports from it.
    m_graphs = new GraphPanel(m_director);
    m_graphs->setParent(this);
    m_graphs->hide();
    m_graphs->showSeries({Series::PredictionError, Series::Correction, Series::RemoteError,
                          Series::Desync, Series::RoundTrip, Series::InputLead});

    addFileMenu();
    addTuningActions();
    addViewMenu();

    // The shortcuts must work while the menu bar is hidden too.
    for (const QAction* menu : menuBar()->actions()) {
        addActions(menu->menu()->actions());
    }
    setContextMenuPolicy(Qt::NoContextMenu);

    connect(&m_pages, &Pages::quitChosen, this, &QWidget::close, Qt::QueuedConnection);
    connect(&m_pages, &Pages::workbenchChosen, this, [this] { arrange(Layout::Tune); });
    connect(&settings, &Settings::changed, this, &MainWindow::applySettings);
    connect(&m_director, &Director::noticed, m_presetBar.get(), &PresetBar::showNotice);
    connect(&m_presets, &PresetActions::problem, this, &MainWindow::tell);
    connect(m_view, &ArenaView::failed, &m_director, &Director::problem);
    connect(&m_director, &Director::problem, this, &MainWindow::tell, Qt::QueuedConnection);
    connect(&m_director, &Director::sourceChanged, this, [this] {
        const QString room = m_director.invitation().toString();
        setWindowTitle(room.isEmpty() ? "KartBattle" : "KartBattle - " + room);
    });
}

MainWindow::~MainWindow()
{
    if (m_keepsGeometry && !isFullScreen()) {
        QSettings().setValue(kGeometryKey, saveGeometry());
    }
}

void MainWindow::applySettings()
{
    m_view->setQuality(m_settings.get().quality);
    if (isFullScreen() != m_settings.get().fullScreen) {
        setWindowState(windowState() ^ Qt::WindowFullScreen);
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_view->menus().page() != Menus::Quitting && m_director.hostsOthers()) {
        m_view->menus().show(Menus::Quitting);
        event->ignore();
        return;
    }
    event->setAccepted(m_presets.mayQuit());
}

// Not before they are wanted: a player should neither wait for them nor pay their memory.
void MainWindow::addPanels()
{
    if (m_presetBar) {
        addWorkbench();
        addDebugger();
        m_docks.noteStandard();
        m_viewMenu->addActions(m_docks.toggles());
    }
}

void MainWindow::addWorkbench()
{
    using enum Layout;
    TuningModel& model = m_director.tuning();
    m_ghost = new GhostPanel(m_director, m_view->overlays());
    m_docks.add("Tuning", new TuningPanel(model, m_presetBar.release()), Qt::LeftDockWidgetArea,
                Tune, {450, 700});
    m_docks.add("Tyres", new TyreCurve(m_director), Qt::RightDockWidgetArea, Tune, {280, 300});
    m_docks.add("Telemetry", new TelemetryPanel(m_director), Qt::RightDockWidgetArea, Tune,
                {280, 500});
    const auto addBelow = [this](const QString& title, QWidget* panel) {
        return m_docks.add(title, panel, Qt::BottomDockWidgetArea, Tune, {900, 250});
    };
    QDockWidget* handling = addBelow("Handling", new HandlingPanel(model));
    tabifyDockWidget(handling, addBelow("Differences", new DifferencePanel(model)));
    tabifyDockWidget(handling, addBelow("Ghost", m_ghost));
}

void MainWindow::addTuningActions()
{
    menuBar()->addMenu(&m_presets.menu);
    QAction* replay = m_presets.menu.addAction("Replay the last 20 s as a &ghost", this, [this] {
        addPanels();
        m_ghost->capture();
        m_ghost->parentWidget()->show();
        m_ghost->parentWidget()->raise();
    });
    replay->setShortcuts({Qt::Key_F5, Qt::SHIFT | Qt::Key_F5});
    QAction* arrows = m_presets.menu.addAction("Force a&rrows", this,
                                               [this](bool on) { m_view->overlays().forces = on; });
    arrows->setCheckable(true);
    connect(&m_presets.menu, &QMenu::aboutToShow, arrows,
            [this, arrows] { arrows->setChecked(m_view->overlays().forces); });
    m_presets.menu.addAction("Drive on the &proving ground", this,
                             [this] { m_director.practise(); });
}

void MainWindow::addDebugger()
{
    using enum Layout;
    const auto addLeft = [this](const QString& title, QWidget* panel, int height) {
        return m_docks.add(title, panel, Qt::LeftDockWidgetArea, Debug, {390, height});
    };
    addLeft("Links", scrolling(new LinksPanel(m_director)), 225);
    addLeft("Netcode", scrolling(new NetcodePanel(m_director, m_view->overlays())), 430);
    QDockWidget* statistics =
        addLeft("Statistics", new StatisticsPanel(m_director, *m_graphs), 255);
    tabifyDockWidget(statistics,
                     addLeft("Snapshot", scrolling(new SnapshotPanel(m_director)), 255));
    QDockWidget* graphs =
        m_docks.add("Graphs", m_graphs, Qt::RightDockWidgetArea, Debug, {520, 700});
    QDockWidget* corrections =
        m_docks.add("Corrections", new CorrectionsPanel(m_director, *m_graphs),
                    Qt::BottomDockWidgetArea, Debug, {900, 250});

    // Others are asked for their measurements only while someone looks.
    connect(graphs->toggleViewAction(), &QAction::toggled, this,
            [this](bool open) { m_director.setWatchingPlayers(open); });
    connect(&m_director, &Director::examined, corrections, [corrections] {
        corrections->show();
        corrections->raise();
    });
}

void MainWindow::arrange(Layout layout)
{
    if (layout != Layout::Play) {
        addPanels();
    }
    menuBar()->setVisible(layout != Layout::Play);
    m_docks.arrange(layout);
    m_view->overlays().forces = layout == Layout::Tune;
    m_view->takeKeys();
}

// With the arena view as large as was asked for.
QSize MainWindow::sizeFor(Layout layout)
{
    if (layout == Layout::Play) {
        menuBar()->hide();
        return sizeHint();
    }
    // Laid out once with room to spare, to learn what the docks take.
    resize(m_view->sizeHint() + QSize(1200, 600));
    setAttribute(Qt::WA_DontShowOnScreen);
    show();
    arrange(layout);
    QMainWindow::layout()->activate();
    const QSize wanted = size() - m_view->size() + m_view->sizeHint();
    hide();
    setAttribute(Qt::WA_DontShowOnScreen, false);
    return wanted;
}

void MainWindow::open(Layout layout, bool sizeWasGiven)
{
    m_view->loadScene();
    const QSize wanted = sizeFor(layout);
    resize(sizeWasGiven ? wanted : wanted.boundedTo(screen()->availableSize() - QSize(0, 30)));
    m_keepsGeometry = !sizeWasGiven && layout == Layout::Play;
    if (m_keepsGeometry) {
        restoreGeometry(QSettings().value(kGeometryKey).toByteArray());
    }
    applySettings();
    show();
    arrange(layout);
    m_docks.keepChanges();
}

void MainWindow::saveAs(const QString& title, const QString& filter, const QString& suffix,
                        const std::function<void(const QString&)>& save)
{
    QFileDialog dialog(this, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile("kartbattle-" + QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss") +
                      "." + suffix);
    try {
        if (dialog.exec() == QDialog::Accepted) {
            save(dialog.selectedFiles().first());
        }
    } catch (const InputError& error) {
        tell(error.what());
    }
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu("&Match");
    menu->addAction("&Play locally", this, [this] { m_director.play(); });
    menu->addAction("&Leave", &m_director, &Director::leave);
    QAction* copy = menu->addAction("&Copy the room's address", this, [this] {
        QApplication::clipboard()->setText(m_director.invitation().toString());
    });
    menu->addSeparator();
    menu->addAction("&Open a recording…", QKeySequence::Open, this, [this] {
        try {
            if (const QString path = QFileDialog::getOpenFileName(
                    this, "Open a recording", {}, kRecordingFilter + QString(";;All files (*)"));
                !path.isEmpty()) {
                m_director.watch(loadRecording(path));
            }
        } catch (const InputError& error) {
            tell(error.what());
        }
    });
    QAction* save = menu->addAction("&Save the last ten minutes…", Qt::Key_F9, this, [this] {
        // As it is now, not as it will be when a name has been chosen.
        if (const std::optional<Bytes> file = m_director.recording()) {
            saveAs("Save the recording", kRecordingFilter, "kbr",
                   [&](const QString& path) { writeFile(path, *file); });
        }
    });
    QAction* csv = menu->addAction("Export the series as CS&V…", this, [this] {
        saveAs("Export the series", "CSV (*.csv)", "csv",
               [this](const QString& path) { m_graphs->exportCsv(path); });
    });
    QAction* png = menu->addAction("Export the graphs as P&NG…", this, [this] {
        saveAs("Export the graphs", "PNG (*.png)", "png",
               [this](const QString& path) { m_graphs->exportPng(path); });
    });
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    const auto enable = [=, this] {
        copy->setEnabled(m_director.live() != nullptr);
        for (QAction* action : {save, csv, png}) {
            action->setEnabled(m_director.log() != nullptr);
        }
    };
    connect(&m_director, &Director::sourceChanged, this, enable);
    enable();
}

void MainWindow::addViewMenu()
{
    QMenu* menu = m_viewMenu = menuBar()->addMenu("&View");
    for (const auto& [title, key, layout] : {std::tuple("&Play layout", Qt::Key_F1, Layout::Play),
                                             {"&Tune layout", Qt::Key_F2, Layout::Tune},
                                             {"&Debug layout", Qt::Key_F3, Layout::Debug}}) {
        menu->addAction(title, key, this, [this, chosen = layout] {
            arrange(chosen == m_docks.layout() ? Layout::Play : chosen);
        });
    }
    menu->addAction("&Reset this layout", this, [this] { m_docks.reset(); });
    menu->addAction("&Full screen", Qt::Key_F11, this, [this] {
        m_settings.change([this](Preferences& all) { all.fullScreen = !isFullScreen(); });
    });
    menu->addSeparator();
}

void MainWindow::tell(const QString& problem)
{
    std::cerr << "kartbattle: " << oneLine(problem.toStdString()) << '\n';
    if (problem != m_view->menus().message()) {
        auto* box =
            new QMessageBox(QMessageBox::Warning, "KartBattle", problem, QMessageBox::Ok, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    }
}

} // namespace kb
