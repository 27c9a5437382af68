#include "shell/files.h"

#include "tuning/input_error.h"
#include "tuning/preset.h"

#include <QDir>
#include <QSaveFile>

namespace kb {
namespace {

[[noreturn]] void failOn(const QString& path, const QString& cause)
{
    throw InputError((path + ": " + cause).toStdString());
}

void writeAll(QFileDevice& file, QByteArrayView content)
{
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(content.data(), content.size()) != content.size() || !file.flush()) {
        failOn(file.fileName(), file.errorString());
    }
}

QStringList builtIn(const QString& kind)
{
    return QDir(":/" + kind + "s").entryList().replaceInStrings(".toml", "");
}

QString pathOf(const QString& kind, const QString& nameOrPath)
{
    if (builtIn(kind).contains(nameOrPath)) {
        return ":/" + kind + "s/" + nameOrPath + ".toml";
    }
    if (!QFile::exists(nameOrPath)) {
        failOn(nameOrPath,
               "no such " + kind + " or file; the " + kind + "s are " + builtIn(kind).join(", "));
    }
    return nameOrPath;
}

} // namespace

std::string readFile(const QString& path, size_t maxBytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        failOn(path, file.errorString());
    }
    // A pipe has no size, so the limit is checked as it is read.
    std::string content;
    while (std::max<size_t>(file.size(), content.size()) <= maxBytes) {
        const QByteArray part = file.read(qint64{1} << 20U);
        if (part.isEmpty()) {
            return content;
        }
        content.append(part.constData(), part.size());
    }
    failOn(path, QString("larger than the limit of %1 KiB").arg(maxBytes / 1024));
}

void writeFile(const QString& path, QByteArrayView content)
{
    // A device or a pipe must be written to, never replaced.
    if (const QFileInfo target(path); target.exists() && !target.isFile()) {
        QFile device(path);
        writeAll(device, content);
        return;
    }
    QSaveFile file(path);
    writeAll(file, content);
    if (!file.commit()) {
        failOn(path, file.errorString());
    }
}

void requireWritable(const QString& path)
{
    const QFileInfo file(path);
    if (file.isDir() || !(file.exists() ? file : QFileInfo(file.absolutePath())).isWritable()) {
        failOn(path, file.isDir()          ? "is a folder"
                     : file.dir().exists() ? "cannot be written"
                                           : "its folder does not exist");
    }
}

QStringList builtInArenas()
{
    return builtIn("arena");
}

std::shared_ptr<const Arena> loadArena(const QString& nameOrPath)
{
    return readArena(readFile(pathOf("arena", nameOrPath), kMaxArenaBytes),
                     nameOrPath.toStdString());
}

std::vector<std::shared_ptr<const Arena>> loadBattleArenas()
{
    std::vector arenas{loadArena(kStandardArena)};
    for (const QString& name : builtInArenas()) {
        if (name != kStandardArena && name != kProvingGround) {
            arenas.push_back(loadArena(name));
        }
    }
    return arenas;
}

QStringList builtInPresets()
{
    return builtIn("preset");
}

QString presetPath(const QString& nameOrPath)
{
    return pathOf("preset", nameOrPath);
}

Tuning loadTuning(const QString& nameOrPath)
{
    return readPreset(readFile(presetPath(nameOrPath), kMaxPresetBytes), nameOrPath.toStdString());
}

std::unique_ptr<Recording> loadRecording(const QString& path)
{
    const std::string content = readFile(path, kMaxRecordingBytes);
    return std::make_unique<Recording>(Bytes(content.begin(), content.end()), path.toStdString());
}

LinkProfile loadLink(const QString& description)
{
    return parseLink(description.toStdString(), [](const std::string& path) {
        return readFile(QString::fromStdString(path), kMaxTraceBytes);
    });
}

} // namespace kb
