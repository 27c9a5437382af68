#include "server/setting_source.h"

#include "shell/files.h"

#include <QDir>
#include <QRegularExpression>

namespace kb {
namespace {

constexpr size_t kMaxSettingsBytes = size_t{64} * 1024;
constexpr int kSettingsFormat = 1;

std::string keyOf(QString name)
{
    return name.replace('-', '_').toStdString();
}

} // namespace

SettingSource::SettingSource(const CommandLine& line, const QString& path, const QStringList& names)
    : m_line(line),
      m_path(path)
{
    if (path.isEmpty()) {
        return;
    }
    m_file.emplace(readFile(path, kMaxSettingsBytes), path.toStdString(), kMaxSettingsBytes,
                   kSettingsFormat);
    std::vector<std::string> keys{"format"};
    std::ranges::transform(names, std::back_inserter(keys), keyOf);
    m_file->expectOnly(m_file->root(), std::vector<std::string_view>(keys.begin(), keys.end()));
}

const toml::node* SettingSource::inFile(const QString& name) const
{
    return m_file && !m_line.has(name) ? m_file->root().get(keyOf(name)) : nullptr;
}

bool SettingSource::flag(const QString& name) const
{
    const toml::node* node = inFile(name);
    return node ? m_file->flag(*node, keyOf(name)) : m_line.has(name);
}

int SettingSource::integer(const QString& name, int min, int max) const
{
    const toml::node* node = inFile(name);
    return node ? m_file->integer(*node, keyOf(name), min, max)
                : int(m_line.integer(name, min, max));
}

double SettingSource::number(const QString& name, double min, double max) const
{
    const toml::node* node = inFile(name);
    return node ? m_file->number(*node, keyOf(name), float(min), float(max))
                : m_line.number(name, min, max);
}

size_t SettingSource::choice(const QString& name, std::span<const std::string_view> choices) const
{
    const toml::node* node = inFile(name);
    return node ? m_file->choice(*node, keyOf(name), choices) : m_line.choice(name, choices);
}

QString SettingSource::text(const QString& name) const
{
    const toml::node* node = inFile(name);
    return (node ? QString::fromStdString(m_file->text(*node, keyOf(name))) : m_line.text(name))
        .trimmed();
}

QStringList SettingSource::list(const QString& name) const
{
    const toml::node* node = inFile(name);
    QStringList parts = m_line.texts(name);
    if (node && node->is_array()) {
        parts.clear();
        for (const toml::node& each : *node->as_array()) {
            parts << QString::fromStdString(m_file->text(each, "each of " + keyOf(name)));
        }
    } else if (node) {
        parts = {text(name)};
    }
    return parts.join(',').split(QRegularExpression("[,\\s]"), Qt::SkipEmptyParts);
}

QString SettingSource::path(const QString& name, const QStringList& builtIn) const
{
    const QString given = text(name);
    return inFile(name) && !given.isEmpty() && !builtIn.contains(given)
               ? QFileInfo(m_path).dir().filePath(given)
               : given;
}

void SettingSource::fail(const QString& name, const QString& cause) const
{
    if (const toml::node* node = inFile(name)) {
        m_file->fail(*node, keyOf(name) + " " + cause.toStdString());
    }
    CommandLine::fail("--" + name + " " + cause);
}

} // namespace kb
