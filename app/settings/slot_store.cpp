#include "app/settings/slot_store.h"

#include "net/room/destination.h"
#include "tuning/input_error.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>

namespace kb {
namespace {

constexpr qint64 kMaxFileBytes = 16384;
constexpr QFile::Permissions kOwnerReadWrite = QFile::ReadOwner | QFile::WriteOwner;

// Another app holds an orphan's lock for a few milliseconds when it checks for an owner.
constexpr std::chrono::milliseconds kClaimTimeout{100};

QByteArray serializeSlot(const SavedSlot& slot)
{
    QJsonArray token;
    for (const uint32_t word : slot.token) {
        token << qint64(word);
    }
    return QJsonDocument(
               QJsonObject{{"room_address", slot.roomAddress.toString()},
                           {"requested_address", slot.requestedAddress.toString()},
                           {"player_name", slot.playerName},
                           {"token", token},
                           {"reconnect_timeout_ms", qint64(slot.reconnectTimeout.count())}})
        .toJson();
}

Destination parseDestination(const QUrl& address)
{
    return destinationOf(address.path().toStdString());
}

std::optional<SavedSlot> readSlot(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    const QJsonObject json = QJsonDocument::fromJson(file.read(kMaxFileBytes)).object();
    SavedSlot slot{.roomAddress = QUrl(json["room_address"].toString()),
                   .requestedAddress = QUrl(json["requested_address"].toString()),
                   .playerName = json["player_name"].toString(),
                   .reconnectTimeout =
                       std::chrono::milliseconds(json["reconnect_timeout_ms"].toInt())};
    const QJsonArray token = json["token"].toArray();
    if (size_t(token.size()) != slot.token.size() ||
        parseDestination(slot.roomAddress).kind != Destination::Kind::Join) {
        return std::nullopt;
    }
    for (size_t index = 0; index < slot.token.size(); ++index) {
        slot.token[index] = uint32_t(token[qsizetype(index)].toInteger());
    }
    return slot;
}

// A lock is stale only when its process has ended, however old it is.
bool tryLockSlot(std::optional<QLockFile>& lock, const QString& path,
                 std::chrono::milliseconds timeout = {})
{
    lock.emplace(path + ".lock").setStaleLockTime(0);
    return lock->tryLock(timeout);
}

} // namespace

bool SavedSlot::matchesAddress(const QUrl& address) const
{
    if (address.scheme() != roomAddress.scheme() ||
        address.authority() != roomAddress.authority()) {
        return false;
    }
    const Destination destination = parseDestination(address);
    if (destination.kind == Destination::Kind::QuickPlay) {
        return parseDestination(requestedAddress).kind == Destination::Kind::QuickPlay;
    }
    return destination.code == parseDestination(roomAddress).code;
}

SlotStore::SlotStore()
    : m_directory(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/slots")
{}

std::vector<SlotStore::Record> SlotStore::listRecords(const QString& playerName) const
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    std::vector<Record> records;
    for (const QFileInfo& file :
         QDir(m_directory.path()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        const std::optional<SavedSlot> slot = readSlot(file.filePath());
        const qint64 lifetimeMs = slot ? (slot->reconnectTimeout + kSaveInterval).count() : 0;
        // The age is negative if the wall clock was set back.
        if (std::abs(file.lastModified().msecsTo(now)) < lifetimeMs) {
            records.push_back({*slot, file.filePath(), file.lastModified().addMSecs(lifetimeMs)});
        } else if (std::optional<QLockFile> lock; tryLockSlot(lock, file.filePath())) {
            QFile::remove(file.filePath());
        }
    }
    std::ranges::stable_partition(
        records, [&](const Record& record) { return record.slot.playerName == playerName; });
    return records;
}

std::optional<SlotStore::Record> SlotStore::findOrphan(const QString& playerName) const
{
    for (const Record& record : listRecords(playerName)) {
        if (std::optional<QLockFile> lock; tryLockSlot(lock, record.path)) {
            return record;
        }
    }
    return std::nullopt;
}

std::optional<SavedSlot>
SlotStore::claimOrphan(const QString& playerName,
                       const std::function<bool(const SavedSlot&)>& predicate)
{
    release();
    for (const Record& record : listRecords(playerName)) {
        // The owner may have removed the file since it was listed.
        if (predicate(record.slot) && tryLockSlot(m_lock, record.path, kClaimTimeout) &&
            QFile::exists(record.path)) {
            m_path = record.path;
            return record.slot;
        }
    }
    release();
    return std::nullopt;
}

void SlotStore::save(const SavedSlot& slot)
{
    if (QFile file(m_path);
        slot == m_savedSlot && file.open(QIODevice::ReadOnly) &&
        file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime)) {
        return;
    }
    if (m_path.isEmpty()) {
        const QString path =
            m_directory.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json");
        if (!m_directory.mkpath(".") ||
            !QFile::setPermissions(m_directory.path(), kOwnerReadWrite | QFile::ExeOwner) ||
            !tryLockSlot(m_lock, path)) {
            throw InputError(m_directory.path().toStdString() + ": cannot create a file in it");
        }
        m_path = path;
    }
    QSaveFile file(m_path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(kOwnerReadWrite) ||
        file.write(serializeSlot(slot)) < 0 || !file.commit()) {
        throw InputError(QString(m_path + ": " + file.errorString()).toStdString());
    }
    m_savedSlot = slot;
}

void SlotStore::remove()
{
    if (!m_path.isEmpty()) {
        QFile::remove(m_path);
    }
    release();
}

void SlotStore::release()
{
    m_lock.reset();
    m_path.clear();
    m_savedSlot.reset();
}

} // namespace kb
