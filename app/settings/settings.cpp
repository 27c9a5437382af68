#include "app/settings/settings.h"

#include "shell/match_options.h"
#include "shell/text.h"
#include "wire/messages.h"

#include <QSettings>

#include <linux/input-event-codes.h>

namespace kb {
namespace {

constexpr int kSettingsFormat = 1;

// The names are the file's format. A visitor has a call for each kind of value.
void visitPreferences(auto& visit, Preferences& values)
{
    visit.text("player/name", values.name);
    visit.number("player/colour", values.colour, 0, kColourCount - 1);
    visit.text("player/server", values.server);
    visit.number("sound/volume", values.volume, 0, 100);
    visit.choice("view/quality", values.quality, kQualityNames);
    visit.flag("view/shake", values.shake);
    visit.flag("view/full_screen", values.fullScreen);
    visit.flag("controls/rumble", values.rumble);
    visit.flag("controls/seen", values.hasSeenControls);
    for (const ControlInfo& info : kControls) {
        Bindings::Binding& binding = values.bindings.all[size_t(info.control)];
        const QString name = QString("controls/") + info.key;
        visit.number(name + "_key", binding.keys[0], 1, KEY_MAX);
        visit.number(name + "_second_key", binding.keys[1], 0, KEY_MAX);
        QString pad = toText(binding.pad);
        visit.text(name + "_pad", pad);
        binding.pad = padInputFrom(pad).index >= 0 ? padInputFrom(pad) : binding.pad;
    }
    visit.choice("match/mode", values.mode, modeKeys());
    visit.text("match/arena", values.arena);
    visit.number("match/karts", values.karts, 2, kMaxKarts);
    visit.flag("match/bots", values.bots);
    visit.choice("match/skill", values.skill, kSkillNames);
    visit.flag("match/items", values.items);
}

struct Reader {
    void text(const QString& name, QString& value) const
    {
        value = file.value(name, value).toString();
    }

    void flag(const QString& name, bool& value) const { value = file.value(name, value).toBool(); }

    template <class Number>
    void number(const QString& name, Number& value, int min, int max) const
    {
        bool valid = false;
        const int stored = file.value(name).toInt(&valid);
        value = valid && stored >= min && stored <= max ? Number(stored) : value;
    }

    template <class Enum>
    void choice(const QString& name, Enum& value, std::span<const std::string_view> names) const
    {
        const auto found = std::ranges::find(names, file.value(name).toString().toStdString());
        value = found == names.end() ? value : Enum(found - names.begin());
    }

    QSettings file;
};

struct Lister {
    void text(const QString& name, const QString& value) { entries[name] = value; }
    void flag(const QString& name, bool value) { entries[name] = value; }
    void number(const QString& name, auto value, int /*min*/, int /*max*/)
    {
        entries[name] = int(value);
    }
    void choice(const QString& name, auto value, std::span<const std::string_view> names)
    {
        entries[name] = toQt(names[size_t(value)]);
    }

    std::map<QString, QVariant> entries;
};

std::map<QString, QVariant> entriesOf(Preferences values)
{
    Lister lister;
    visitPreferences(lister, values);
    return lister.entries;
}

} // namespace

Settings::Settings()
{
    const Reader reader;
    visitPreferences(reader, m_values);
    m_values.bindings.resolveResetConflicts();
}

void Settings::change(const std::function<void(Preferences&)>& edit)
{
    const std::map<QString, QVariant> before = entriesOf(m_values);
    edit(m_values);
    QSettings file;
    file.setValue("format", kSettingsFormat);
    for (const auto& [name, value] : entriesOf(m_values)) {
        if (before.at(name) != value) {
            file.setValue(name, value);
        }
    }
    emit changed();
}

} // namespace kb
