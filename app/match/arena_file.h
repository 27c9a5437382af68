// An arena file that is being worked on, read again whenever it is saved.
#pragma once

#include "app/workbench/file_watcher.h"
#include "arena/arena.h"

#include <QSet>

namespace kb {

class ArenaFile : public QObject {
    Q_OBJECT

public:
    // A built-in arena never changes.
    ArenaFile(const QString& nameOrPath, const Arena& asItIs);

    // Whether the file has ever held this. A room may have moved to another arena altogether.
    bool hasHeld(const Arena& arena) const { return m_versions.contains(qHash(arena.source)); }

signals:
    void reloaded(const std::shared_ptr<const kb::Arena>& arena);
    void failed(const QString& why);

private:
    FileWatcher m_watcher;
    QSet<size_t> m_versions; // hashes
};

} // namespace kb
