// One open preset: its file, its values and their history.
#pragma once

#include "app/workbench/file_watcher.h"
#include "tuning/tuning.h"

#include <QUndoStack>

namespace kb {

class PresetSlot : public QObject {
    Q_OBJECT

public:
    PresetSlot();

    const Tuning& values() const { return m_values; }
    bool isModified() const { return m_values != m_saved; }
    // A preset's name if it came with the game, and otherwise its file.
    const QString& source() const { return m_source; }
    bool hasFile() const;
    QString title() const;
    QUndoStack& history() { return m_history; }
    // The file as it would be saved.
    std::string text() const;

    // Edits of one gesture are one step. With none, each is its own.
    void edit(const Tuning& values, const QString& what, int gesture = -1);

    // These throw InputError, and then leave everything as it was.
    void open(const QString& source);
    void saveAs(const QString& path);
    // Unsaved work, on top of its source if that still opens.
    void restore(const QString& source, const std::string& text);

signals:
    void changed();
    void noticed(const QString& text, bool isProblem);

private:
    class Edit;

    void adopt(const QString& source, std::string text, const Tuning& saved);
    void reload();

    QString m_source;
    std::string m_text; // as last read or written
    Tuning m_saved;
    Tuning m_values;
    QUndoStack m_history;
    FileWatcher m_watcher;
};

} // namespace kb
