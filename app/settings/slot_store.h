// Keeps the reconnect token on disk, so that an app that was killed can resume its player slot.
#pragma once

#include "wire/messages.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QUrl>

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

namespace kb {

struct SavedSlot {
    QUrl roomAddress;
    QUrl requestedAddress; // differs from roomAddress after quick play or /new
    QString playerName;
    Token token{};
    std::chrono::milliseconds reconnectTimeout{};

    // Whether joining `address` means joining this slot's room. /new never does.
    bool matchesAddress(const QUrl& address) const;

    bool operator==(const SavedSlot&) const = default;
};

// Each slot is one file, locked by the app that plays in it. A file with no live owner is an
// orphan. It expires reconnectTimeout after its last modification.
class SlotStore {
public:
    // The owner calls save this often while it is connected.
    static constexpr std::chrono::milliseconds kSaveInterval{1000};

    struct Record {
        SavedSlot slot;
        QString path;
        QDateTime expiresAt;
    };

    SlotStore();

    // Of several orphans, these two prefer one with `playerName`, and then the newest.
    std::optional<Record> findOrphan(const QString& playerName) const;
    std::optional<SavedSlot> claimOrphan(const QString& playerName,
                                         const std::function<bool(const SavedSlot&)>& predicate);

    // Writes the owned file atomically, or only extends its expiry. Throws InputError.
    void save(const SavedSlot& slot);
    void remove();
    // Makes the owned file an orphan.
    void release();

private:
    // Also deletes the orphans that are expired or malformed.
    std::vector<Record> listRecords(const QString& playerName) const;

    QDir m_directory;
    QString m_path; // empty if no file is owned
    std::optional<QLockFile> m_lock;
    std::optional<SavedSlot> m_savedSlot;
};

} // namespace kb
