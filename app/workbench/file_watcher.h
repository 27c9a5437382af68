// Says when a file has been saved, however the editor does that.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace kb {

class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    // Nothing, with an empty path.
    void watch(const QString& path);

signals:
    // Also for a change that leaves the content as it was.
    void saved();

private:
    void settle();

    QString m_path;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

} // namespace kb
