// Gives each setting from the command line, or else from a TOML file, or else its default.
#pragma once

#include "shell/command_line.h"
#include "tuning/toml_file.h"

namespace kb {

// A flag such as --max-rooms is the key max_rooms. Every member throws InputError, which names the
// flag, or the file and its line.
class SettingSource {
public:
    // The path is empty if there is no file.
    SettingSource(const CommandLine& line, const QString& path, const QStringList& names);

    bool has(const QString& name) const { return m_line.has(name) || inFile(name); }
    bool flag(const QString& name) const;
    int integer(const QString& name, int min, int max) const;
    double number(const QString& name, double min, double max) const;
    size_t choice(const QString& name, std::span<const std::string_view> choices) const;
    QString text(const QString& name) const;
    // An array, or text with commas.
    QStringList list(const QString& name) const;
    // A file's paths start from its own folder. A built-in name stays as it is.
    QString path(const QString& name, const QStringList& builtIn = {}) const;

    [[noreturn]] void fail(const QString& name, const QString& cause) const;

private:
    const toml::node* inFile(const QString& name) const;

    const CommandLine& m_line;
    QString m_path;
    std::optional<TomlFile> m_file;
};

} // namespace kb
