#include "arena/entry.h"

#include <charconv>

namespace kb {

Entry::Entry(const TomlFile& file, const toml::table& table, std::span<const std::string_view> keys)
    : m_file(file),
      m_table(table)
{
    file.expectOnly(table, keys);
}

std::vector<Entry> Entry::list(const std::string& key, std::span<const std::string_view> keys) const
{
    std::vector<Entry> entries;
    const toml::node* node = m_table.get(key);
    if (!node || (node->is_array() && node->as_array()->empty())) {
        return entries;
    }
    if (!node->is_array_of_tables()) {
        m_file.fail(*node, "write each " + key + " under [[" + key + "]]");
    }
    for (const toml::node& entry : *node->as_array()) {
        entries.emplace_back(m_file, *entry.as_table(), keys);
    }
    return entries;
}

std::optional<Entry> Entry::table(const std::string& key, Names keys) const
{
    const toml::node* node = m_table.get(key);
    if (node && !node->is_table()) {
        m_file.fail(*node, "write the " + key + " once, under [" + key + "]");
    }
    return node ? std::optional(Entry(m_file, *node->as_table(), keys)) : std::nullopt;
}

void Entry::fail(const std::string& cause, const char* atKey) const
{
    m_file.fail(has(atKey) ? *m_table.get(atKey) : m_table, cause);
}

const toml::node& Entry::required(const char* key) const
{
    if (!has(key)) {
        fail("'" + std::string(key) + "' is missing");
    }
    return *m_table.get(key);
}

Vec3 Entry::triple(const char* key, float min, float max) const
{
    const toml::array* list = required(key).as_array();
    if (!list || list->size() != 3) {
        fail(std::string(key) +
                 " must be three numbers, with points for decimals, such as [1.5, 2, 3]",
             key);
    }
    const auto part = [&](size_t index) { return m_file.number((*list)[index], key, min, max); };
    return {part(0), part(1), part(2)};
}

std::string Entry::text(const char* key, size_t maxBytes) const
{
    std::string text = m_file.text(required(key), key);
    if (text.size() > maxBytes) {
        fail(std::string(key) + " is longer than " + std::to_string(maxBytes) + " bytes", key);
    }
    return text;
}

size_t Entry::choice(const char* key, Names choices) const
{
    return m_file.choice(required(key), key, choices);
}

float Entry::number(const char* key, float min, float max, float otherwise) const
{
    return has(key) ? m_file.number(required(key), key, min, max) : otherwise;
}

int Entry::integer(const char* key, int min, int max, int otherwise) const
{
    return has(key) ? m_file.integer(required(key), key, min, max) : otherwise;
}

Rgb Entry::colour(const char* key, Rgb otherwise) const
{
    if (!has(key)) {
        return otherwise;
    }
    const std::string text = m_file.text(required(key), key);
    const char* end = text.data() + text.size();
    Rgb rgb = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) {
        fail(std::string(key) + " must look like \"#ff8800\"", key);
    }
    return rgb;
}

bool Entry::isOn(const char* key) const
{
    return !has(key) || m_file.flag(required(key), key);
}

std::vector<Place> Entry::places() const
{
    const Vec3 at = triple("at", -kMaxExtent, kMaxExtent);
    const float turn = angle("turn");
    const int copies = integer("copies", 1, 64, 1);
    if (has("step") && !has("repeat")) {
        fail("a step needs a repeat, which says how many there are", "step");
    }
    const int repeat = integer("repeat", 1, 64, 1);
    const Vec3 step = has("repeat") ? triple("step", -kMaxExtent, kMaxExtent) : Vec3{};
    if (const Vec3 last = at + step * float(repeat - 1);
        std::max({std::abs(last.x), std::abs(last.y), std::abs(last.z)}) > kMaxExtent) {
        fail("the row ends more than 500 m from the origin", "step");
    }
    std::vector<Place> places;
    for (int copy = 0; copy < copies; ++copy) {
        const float around = 2 * kPi * float(copy) / float(copies);
        for (int index = 0; index < repeat; ++index) {
            places.push_back({turned(at + step * float(index), around), wrapped(turn + around)});
        }
    }
    return places;
}

} // namespace kb
