#include "app/workbench/preset_actions.h"

#include "shell/files.h"
#include "tuning/input_error.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace kb {
namespace {

constexpr auto kFilter = "Presets (*.toml);;All files (*)";
constexpr auto kRecentKey = "tuning/recent";
constexpr int kMostRecent = 8;

QStringList recentFiles()
{
    return QSettings().value(kRecentKey).toStringList();
}

void remember(const PresetSlot& slot)
{
    if (slot.hasFile()) {
        QStringList files = recentFiles();
        files.removeAll(slot.source());
        files.prepend(slot.source());
        QSettings().setValue(kRecentKey, files.mid(0, kMostRecent));
    }
}

QString lastFolder()
{
    return QFileInfo(recentFiles().value(0, "./")).absolutePath();
}

} // namespace

PresetActions::PresetActions(TuningModel& model, QWidget& window)
    : recovery(model),
      m_model(model),
      m_window(window),
      m_browse(new QAction("A &file…", this))
{
    m_browse->setShortcut(QKeySequence("Ctrl+Shift+O"));
    connect(m_browse, &QAction::triggered, this, &PresetActions::browse);
    connect(&openMenu, &QMenu::aboutToShow, this, &PresetActions::fillOpenMenu);
    openMenu.addAction(m_browse);
    menu.addMenu(&openMenu);
    save = menu.addAction("&Save", QKeySequence::Save, this,
                          [this] { saveSlot(m_model.active(), false); });
    menu.addAction("Save &as…", QKeySequence("Ctrl+Shift+S"), this,
                   [this] { saveSlot(m_model.active(), true); });
    menu.addSeparator();

    undo = model.history().createUndoAction(this);
    redo = model.history().createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undo->setIconText("Undo");
    redo->setIconText("Redo");
    menu.addActions({undo, redo});
    QAction* reset = menu.addAction("&Reset everything", this, [this] {
        m_model.slot(m_model.active()).edit({}, "the reset");
    });
    connect(&model, &TuningModel::changed, reset,
            [this, reset] { reset->setEnabled(m_model.roomIsOurs()); });
    menu.addAction("&Copy to the other preset", this, [this] {
        m_model.slot(1 - m_model.active()).edit(m_model.values(), "the copy");
    });
    menu.addSeparator();

    // With Shift too, which a drifting driver holds.
    flip = menu.addAction("&Flip between A and B", this,
                          [this] { m_model.activate(1 - m_model.active()); });
    flip->setShortcuts({Qt::Key_F4, Qt::SHIFT | Qt::Key_F4});
    remember(model.slot(0));
}

void PresetActions::fillOpenMenu()
{
    openMenu.clear();
    openMenu.addAction(m_browse);
    for (const QStringList& sources : {builtInPresets(), recentFiles()}) {
        openMenu.addSeparator();
        for (const QString& source : sources) {
            openMenu.addAction(QString(source).replace('&', "&&"), this,
                               [this, source] { open(source); });
        }
    }
}

bool PresetActions::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const InputError& error) {
        emit problem(error.what());
        return false;
    }
}

void PresetActions::browse()
{
    if (const QString path =
            QFileDialog::getOpenFileName(&m_window, "Open a preset", lastFolder(), kFilter);
        !path.isEmpty()) {
        open(path);
    }
}

void PresetActions::open(const QString& source)
{
    PresetSlot& slot = m_model.slot(m_model.active());
    if (attempt([&] { loadTuning(source); }) && mayDiscard(m_model.active()) &&
        attempt([&] { slot.open(source); })) {
        m_model.activate(m_model.active());
        remember(slot);
    }
}

bool PresetActions::saveSlot(int index, bool askForName)
{
    PresetSlot& slot = m_model.slot(index);
    QString path = slot.source();
    if (askForName || !slot.hasFile()) {
        QFileDialog dialog(&m_window, QString("Save preset ") + TuningModel::letterOf(index),
                           lastFolder(), kFilter);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("toml");
        dialog.selectFile(slot.hasFile() ? path : "my-" + path + ".toml");
        if (dialog.exec() != QDialog::Accepted) {
            return false;
        }
        path = dialog.selectedFiles().first();
    }
    const bool saved = attempt([&] { slot.saveAs(path); });
    remember(slot);
    return saved;
}

bool PresetActions::mayDiscard(int index)
{
    const PresetSlot& slot = m_model.slot(index);
    if (!slot.isModified()) {
        return true;
    }
    QMessageBox box(QMessageBox::NoIcon, "Unsaved tuning",
                    QString("Preset %1, %2, has changes that are not saved.")
                        .arg(TuningModel::letterOf(index), slot.title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int choice = box.exec();
    return choice == QMessageBox::Discard ||
           (choice == QMessageBox::Save && saveSlot(index, false));
}

bool PresetActions::mayQuit()
{
    const bool sure = mayDiscard(0) && mayDiscard(1);
    if (sure) {
        recovery.forgetOwn();
    }
    return sure;
}

void PresetActions::restoreWork()
{
    if (mayDiscard(0) && mayDiscard(1)) {
        attempt([this] { recovery.restore(); });
    }
}

} // namespace kb
