#include "app/workbench/preset_slot.h"

#include "shell/files.h"
#include "tuning/input_error.h"
#include "tuning/preset.h"

#include <QFileInfo>

namespace kb {

class PresetSlot::Edit : public QUndoCommand {
public:
    Edit(PresetSlot& slot, const Tuning& after, const QString& what, int gesture)
        : QUndoCommand(what),
          m_slot(slot),
          m_before(slot.m_values),
          m_after(after),
          m_gesture(gesture)
    {}

    void undo() override { apply(m_before); }
    void redo() override { apply(m_after); }
    int id() const override { return m_gesture; }

    bool mergeWith(const QUndoCommand* later) override
    {
        m_after = static_cast<const Edit*>(later)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    void apply(const Tuning& values)
    {
        m_slot.m_values = values;
        emit m_slot.changed();
    }

    PresetSlot& m_slot;
    Tuning m_before;
    Tuning m_after;
    int m_gesture;
};

PresetSlot::PresetSlot()
{
    connect(&m_watcher, &FileWatcher::saved, this, &PresetSlot::reload);
    open(kStandardPreset);
}

bool PresetSlot::hasFile() const
{
    return QFileInfo(m_source).isAbsolute();
}

QString PresetSlot::title() const
{
    return QFileInfo(m_source).fileName();
}

std::string PresetSlot::text() const
{
    return rewritePreset(m_text, m_values, title().toStdString());
}

void PresetSlot::edit(const Tuning& values, const QString& what, int gesture)
{
    if (values != m_values) {
        m_history.push(new Edit(*this, values, what, gesture));
    }
}

void PresetSlot::adopt(const QString& source, std::string text, const Tuning& saved)
{
    m_source = source;
    m_text = std::move(text);
    m_saved = saved;
    m_watcher.watch(hasFile() && QFileInfo(source).isFile() ? source : QString());
}

void PresetSlot::open(const QString& source)
{
    const QString path = presetPath(source);
    std::string text = readFile(path, kMaxPresetBytes);
    m_values = readPreset(text, source.toStdString());
    // The standard preset's comments are about itself, and would be wrong in any other.
    adopt(path == source ? QFileInfo(path).absoluteFilePath() : source,
          source == kStandardPreset ? std::string(kBlankPreset) : std::move(text), m_values);
    m_history.clear();
    emit changed();
}

// What is in the file now is kept, so that no comment is lost, not even one of a moment ago.
void PresetSlot::saveAs(const QString& path)
{
    const QFileInfo file(path);
    std::string old = file.size() > 0 ? readFile(path, kMaxPresetBytes) : m_text;
    if (file != QFileInfo(m_source) && m_text != kBlankPreset) {
        old = withCommentsOf(m_text, old);
    }
    std::string text;
    try {
        text = rewritePreset(old, m_values, path.toStdString());
    } catch (const InputError& error) {
        throw InputError(std::string(error.what()) +
                         "\nNothing was saved. Mend that file, or save under another name.");
    }
    writeFile(path, text);
    adopt(file.absoluteFilePath(), std::move(text), m_values);
    emit changed();
    emit noticed("Saved " + title() + ".", false);
}

void PresetSlot::restore(const QString& source, const std::string& text)
{
    const Tuning values = readPreset(text, "The recovered preset");
    try {
        open(source);
    } catch (const InputError&) {
        open(kStandardPreset);
        m_text = text;
    }
    edit(values, "the recovery");
}

// Only what changed in the file is taken, so unsaved edits of other values stay.
void PresetSlot::reload()
{
    try {
        std::string text = readFile(m_source, kMaxPresetBytes);
        const Tuning saved = readPreset(text, title().toStdString());
        Tuning merged = m_values;
        for (size_t index = 0; index < kParameters.size(); ++index) {
            if (saved.values[index] != m_saved.values[index]) {
                merged.values[index] = saved.values[index];
            }
        }
        adopt(m_source, std::move(text), saved);
        edit(merged, "the reload");
        emit changed();
        emit noticed("Reloaded " + title() + ".", false);
    } catch (const InputError& error) {
        emit noticed(error.what(), true);
    }
}

} // namespace kb
