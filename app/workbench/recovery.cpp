#include "app/workbench/recovery.h"

#include "shell/files.h"
#include "shell/text.h"
#include "tuning/input_error.h"
#include "tuning/preset.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace kb {
namespace {

constexpr std::chrono::milliseconds kWriteDelay{300};

} // namespace

// Each running app has a file and a lock of its own. A lock goes stale only when its app has gone.
Recovery::Recovery(TuningModel& model)
    : m_model(model),
      m_folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery"),
      m_path(m_folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_path + ".lock")
{
    m_soon.setSingleShot(true);
    m_soon.setInterval(kWriteDelay);
    connect(&m_soon, &QTimer::timeout, this, &Recovery::write);
    for (int index = 0; index < TuningModel::kSlots; ++index) {
        connect(&model.slot(index), &PresetSlot::changed, this, [this] {
            if (!m_soon.isActive()) {
                m_soon.start();
            }
        });
    }
    findWaiting();
}

Recovery::~Recovery()
{
    if (m_soon.isActive()) {
        disconnect();
        write();
    }
}

void Recovery::write()
{
    try {
        QJsonObject work;
        for (int index = 0; index < TuningModel::kSlots; ++index) {
            if (const PresetSlot& slot = m_model.slot(index); slot.isModified()) {
                work[TuningModel::letterOf(index)] =
                    QJsonObject{{"source", slot.source()}, {"text", toQt(slot.text())}};
            }
        }
        if (work.isEmpty()) {
            forgetOwn();
            return;
        }
        if (!m_lock.isLocked()) {
            m_folder.mkpath(".");
            m_lock.tryLock();
        }
        writeFile(m_path, QJsonDocument(work).toJson());
    } catch (const InputError& error) {
        emit failed(QString("Unsaved work would not survive a crash. ") + error.what());
    }
}

void Recovery::forgetOwn()
{
    m_soon.stop();
    QFile::remove(m_path);
    m_lock.unlock();
}

void Recovery::findWaiting()
{
    m_waitingPath.clear();
    m_folder.refresh();
    for (const QFileInfo& file : m_folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        m_waitingLock.emplace(file.filePath() + ".lock").setStaleLockTime(0);
        if (m_waitingLock->tryLock()) {
            m_waitingPath = file.filePath();
            break;
        }
    }
    emit waitingChanged();
}

std::optional<QDateTime> Recovery::waitingSince() const
{
    return m_waitingPath.isEmpty() ? std::nullopt
                                   : std::optional(QFileInfo(m_waitingPath).lastModified());
}

void Recovery::restore()
{
    const std::string content = readFile(m_waitingPath, 16 * kMaxPresetBytes);
    const QJsonObject work = QJsonDocument::fromJson(QByteArray::fromStdString(content)).object();
    if (work.isEmpty()) {
        throw InputError(m_waitingPath.toStdString() + ": damaged");
    }
    for (int index = TuningModel::kSlots - 1; index >= 0; --index) {
        if (const QJsonValue slot = work[TuningModel::letterOf(index)]; slot.isObject()) {
            m_model.slot(index).restore(slot["source"].toString(),
                                        slot["text"].toString().toStdString());
            m_model.activate(index);
        }
    }
    write();
    discard();
}

void Recovery::discard()
{
    QFile::remove(m_waitingPath);
    m_waitingLock.reset();
    findWaiting();
}

} // namespace kb
