// One table of an arena file, and its values checked. Every member throws InputError.
#pragma once

#include "arena/arena.h"
#include "tuning/toml_file.h"

namespace kb {

// Metres. Floats still resolve a tenth of a millimetre there.
inline constexpr float kMaxExtent = 500;

class Entry {
public:
    using Names = std::initializer_list<std::string_view>;

    // It may have no other keys than these.
    Entry(const TomlFile& file, const toml::table& table, std::span<const std::string_view> keys);

    std::vector<Entry> list(const std::string& key, std::span<const std::string_view> keys) const;
    std::optional<Entry> table(const std::string& key, Names keys) const;

    bool has(const char* key) const { return m_table.contains(key); }
    [[noreturn]] void fail(const std::string& cause, const char* atKey = "") const;

    Vec3 triple(const char* key, float min, float max) const;
    std::string text(const char* key, size_t maxBytes) const;
    size_t choice(const char* key, Names choices) const;
    float number(const char* key, float min, float max, float otherwise) const;
    int integer(const char* key, int min, int max, int otherwise) const;
    float angle(const char* key) const { return number(key, -360, 360, 0) * kDegree; }
    Rgb colour(const char* key, Rgb otherwise) const;
    bool isOn(const char* key) const;

    // Its `at` and `turn`, repeated in a row and copied around the arena's centre.
    std::vector<Place> places() const;

private:
    const toml::node& required(const char* key) const;

    const TomlFile& m_file;
    const toml::table& m_table;
};

} // namespace kb
