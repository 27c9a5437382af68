#include "app/workbench/file_watcher.h"

#include <QFileInfo>

namespace kb {
namespace {

// Editors empty a file before they fill it, or move a new one into its place.
constexpr std::chrono::milliseconds kQuietTime{80};

} // namespace

FileWatcher::FileWatcher()
{
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(kQuietTime);
    connect(&m_quiet, &QTimer::timeout, this, &FileWatcher::settle);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty() && !m_quiet.isActive()) {
            m_quiet.start();
        }
    });
}

void FileWatcher::watch(const QString& path)
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories();
        !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    m_path = path;
    if (!path.isEmpty()) {
        m_watcher.addPaths({path, QFileInfo(path).absolutePath()});
    }
}

void FileWatcher::settle()
{
    if (QFileInfo::exists(m_path)) {
        watch(m_path); // it may be another file by now
        emit saved();
    }
}

} // namespace kb
