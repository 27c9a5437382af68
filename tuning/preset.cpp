#include "tuning/preset.h"

#include "tuning/toml_file.h"

#include <algorithm>
#include <map>
#include <utility>

namespace kb {
namespace {

constexpr int kPresetFormat = 1;

class Preset {
public:
    Preset(std::string_view text, const std::string& fileName)
        : file(text, fileName, kMaxPresetBytes, kPresetFormat)
    {
        for (const auto& [group, content] : file.root()) {
            if (const toml::table* table = content.as_table()) {
                for (const auto& [key, node] : *table) {
                    readValue(std::string(group) + "." + std::string(key), node);
                }
            } else if (group != "format") {
                readValue(std::string(group), content);
            }
        }
    }

    TomlFile file;
    Tuning tuning;
    std::array<const toml::node*, kParameters.size()> nodes{};

private:
    void readValue(const std::string& name, const toml::node& node)
    {
        const std::optional<size_t> index = findParameter(name);
        if (!index) {
            std::array<std::string_view, kParameters.size()> names;
            std::ranges::transform(kParameters, names.begin(), &Parameter::name);
            file.failUnknown(node, name, names);
        }
        if (std::exchange(nodes[*index], &node)) {
            file.fail(node, name + " is given twice");
        }
        const Parameter& parameter = kParameters[*index];
        tuning.values[*index] = file.number(node, name, parameter.min, parameter.max);
    }
};

// Replacements in a text, by the places that the parser gave.
class Edits {
public:
    explicit Edits(std::string_view text)
        : m_text(text),
          m_newline(text.contains("\r\n") ? "\r\n" : "\n"),
          m_lineStarts{text.starts_with("\xef\xbb\xbf") ? size_t{3} : 0}
    {
        for (size_t offset = 0; offset < text.size(); ++offset) {
            if (text[offset] == '\n') {
                m_lineStarts.push_back(offset + 1);
            }
        }
    }

    // Columns count characters, but only a comment can hold one of several bytes.
    size_t offsetOf(toml::source_position at) const
    {
        return m_lineStarts[at.line - 1] + at.column - 1;
    }

    void replace(size_t from, size_t to, const std::string& text)
    {
        Edit& edit = m_edits[from];
        edit.to = std::max(edit.to, to);
        edit.text += text;
    }

    bool touches(size_t offset) const { return m_edits.contains(offset); }

    void addLineAfter(size_t offset, const std::string& line)
    {
        const size_t end = std::min(m_text.find_first_of("\r\n", offset), m_text.size());
        replace(end, end, m_newline + line);
    }

    void appendLine(const std::string& line) { m_tail += line + m_newline; }

    std::string result() const
    {
        std::string text;
        size_t done = 0;
        for (const auto& [from, edit] : m_edits) {
            text.append(m_text.substr(done, from - done)).append(edit.text);
            done = edit.to;
        }
        text.append(m_text.substr(done));
        return text + (m_tail.empty() || text.ends_with('\n') ? "" : m_newline) + m_tail;
    }

private:
    struct Edit {
        size_t to = 0;
        std::string text;
    };

    std::string_view m_text;
    std::string m_newline;
    std::vector<size_t> m_lineStarts;
    std::map<size_t, Edit> m_edits;
    std::string m_tail;
};

// TOML lets a table be written in three ways, and extended only in the way that it was begun.
void addToTable(Edits& edits, std::string_view text, const toml::table& table,
                const Parameter& parameter, const std::string& assignment)
{
    const size_t start = edits.offsetOf(table.source().begin);
    if (table.is_inline()) {
        const bool alone = table.empty() && !edits.touches(start + 1);
        edits.replace(start + 1, start + 1,
                      table.empty() ? (alone ? " " : ", ") + assignment : " " + assignment + ",");
        return;
    }
    size_t last = start;
    for (const auto& [key, node] : table) {
        last = std::max(last, edits.offsetOf(node.source().begin));
    }
    edits.addLineAfter(last, (text[start] == '[' ? "" : std::string(parameter.group()) + ".") +
                                 assignment);
}

} // namespace

Tuning readPreset(std::string_view text, const std::string& fileName)
{
    return Preset(text, fileName).tuning;
}

std::string rewritePreset(std::string_view text, const Tuning& tuning, const std::string& fileName)
{
    const Preset old(text, fileName);
    Edits edits(text);
    std::string_view appendedGroup;
    for (size_t index = 0; index < kParameters.size(); ++index) {
        if (tuning.values[index] == old.tuning.values[index]) {
            continue;
        }
        const Parameter& parameter = kParameters[index];
        const std::string number = shortestDigits(tuning.values[index]);
        const std::string assignment = std::string(parameter.key()) + " = " + number;
        if (const toml::node* node = old.nodes[index]) {
            edits.replace(edits.offsetOf(node->source().begin), edits.offsetOf(node->source().end),
                          number);
        } else if (const toml::table* table = old.file.root()[parameter.group()].as_table()) {
            addToTable(edits, text, *table, parameter, assignment);
        } else {
            if (std::exchange(appendedGroup, parameter.group()) != parameter.group()) {
                edits.appendLine("");
                edits.appendLine("[" + std::string(appendedGroup) + "]");
            }
            edits.appendLine(assignment);
        }
    }
    // What could not be opened again, such as a text grown past the limit, is never handed out.
    std::string result = edits.result();
    readPreset(result, fileName);
    return result;
}

// A preset has no text in quotes but its names, so every # begins a comment.
std::string withCommentsOf(std::string_view other, std::string_view text)
{
    Edits edits(text);
    for (size_t start = other.find('#'); start != std::string_view::npos; start = other.find('#')) {
        other.remove_prefix(start);
        const std::string comment(other.substr(0, other.find_first_of("\r\n")));
        other.remove_prefix(comment.size());
        if (!text.contains(comment)) {
            edits.appendLine(comment);
        }
    }
    return edits.result();
}

} // namespace kb
