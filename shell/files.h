// Reading and writing whole files, and the arenas and presets that come with the game.
// Everything here throws InputError.
#pragma once

#include "arena/arena.h"
#include "net/link/link_profile.h"
#include "trace/recording/recording.h"

#include <QStringList>

namespace kb {

std::string readFile(const QString& path, size_t maxBytes);

// All or nothing: a failed write leaves the old file as it was.
void writeFile(const QString& path, QByteArrayView content);

// For a file that is written at the end of long work, to fail before it.
void requireWritable(const QString& path);

inline constexpr auto kStandardArena = "stadium";

inline constexpr auto kCrowdArena = "harbour";
inline constexpr auto kProvingGround = "proving-ground";
QStringList builtInArenas();
std::shared_ptr<const Arena> loadArena(const QString& nameOrPath);
// Those that players fight in and vote on, the standard one first.
std::vector<std::shared_ptr<const Arena>> loadBattleArenas();

inline constexpr auto kStandardPreset = "standard";
QStringList builtInPresets();
// Where its text can be read.
QString presetPath(const QString& nameOrPath);
Tuning loadTuning(const QString& nameOrPath);

std::unique_ptr<Recording> loadRecording(const QString& path);
LinkProfile loadLink(const QString& description);

} // namespace kb
