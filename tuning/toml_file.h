// Reads the TOML files that people edit. Every complaint names the file, the line and the cause.
#pragma once

#include <toml++/toml.h>

#include <span>
#include <string>
#include <string_view>

namespace kb {

// The fewest digits that read back as the same float, in every locale.
std::string shortestDigits(float value);

class TomlFile {
public:
    // Throws InputError, as every other member does.
    TomlFile(std::string_view text, std::string name, size_t maxBytes, int newestFormat);

    const toml::table& root() const { return m_root; }

    [[noreturn]] void fail(const toml::node& where, const std::string& cause) const;
    [[noreturn]] void failUnknown(const toml::node& where, std::string_view name,
                                  std::span<const std::string_view> known) const;
    void expectOnly(const toml::table& table, std::span<const std::string_view> keys) const;

    float number(const toml::node& node, std::string_view name, float min, float max) const;
    int integer(const toml::node& node, std::string_view name, int min, int max) const;
    bool flag(const toml::node& node, std::string_view name) const;
    std::string text(const toml::node& node, std::string_view name) const;
    size_t choice(const toml::node& node, std::string_view name,
                  std::span<const std::string_view> choices) const;

private:
    [[noreturn]] void failAt(size_t line, const std::string& cause) const;
    void parse(std::string_view text);

    std::string m_name;
    toml::table m_root;
};

} // namespace kb
