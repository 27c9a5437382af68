#include "app/match/arena_file.h"

#include "shell/files.h"
#include "tuning/input_error.h"

namespace kb {

ArenaFile::ArenaFile(const QString& nameOrPath, const Arena& asItIs)
    : m_versions{qHash(asItIs.source)}
{
    if (builtInArenas().contains(nameOrPath)) {
        return;
    }
    m_watcher.watch(nameOrPath);
    connect(&m_watcher, &FileWatcher::saved, this, [this, nameOrPath] {
        try {
            const std::shared_ptr<const Arena> arena = loadArena(nameOrPath);
            m_versions.insert(qHash(arena->source));
            emit reloaded(arena);
        } catch (const InputError& error) {
            emit failed(error.what());
        }
    });
}

} // namespace kb
