// Keeps unsaved presets on disk, so that a crash loses nothing.
#pragma once

#include "app/workbench/tuning_model.h"

#include <QDir>
#include <QLockFile>

namespace kb {

class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(TuningModel& model);
    ~Recovery() override;

    // When the work was left by an app that is no longer running, if there is any.
    std::optional<QDateTime> waitingSince() const;
    // Throws InputError.
    void restore();
    void discard();
    // For a user who quits and wants this app's unsaved work gone.
    void forgetOwn();

signals:
    void waitingChanged();
    void failed(const QString& why);

private:
    void write();
    void findWaiting();

    TuningModel& m_model;
    QDir m_folder;
    QString m_path;
    QLockFile m_lock;
    QTimer m_soon;
    QString m_waitingPath;
    std::optional<QLockFile> m_waitingLock;
};

} // namespace kb
