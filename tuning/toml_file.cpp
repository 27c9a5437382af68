#include "tuning/toml_file.h"

#include "tuning/input_error.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <vector>

namespace kb {
namespace {

// toml++ limits the nesting of brackets but not of dotted keys, and frees them recursively.
constexpr int kMaxDotsInLine = 120;
constexpr size_t kLongestQuote = 60;

size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column < row.size(); ++column) {
            const size_t replaced =
                diagonal + (std::tolower(uint8_t(letter)) == to[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

bool hasDecimalComma(std::string_view text, const toml::source_position& at)
{
    for (size_t line = 1; line < at.line; ++line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    const auto isDigit = [&](size_t index) {
        return index < text.size() && text[index] >= '0' && text[index] <= '9';
    };
    return isDigit(at.column - 2) && isDigit(at.column) && text[at.column - 1] == ',';
}

} // namespace

std::string shortestDigits(float value)
{
    std::array<char, 64> digits{};
    return {digits.data(),
            std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed).ptr};
}

TomlFile::TomlFile(std::string_view text, std::string name, size_t maxBytes, int newestFormat)
    : m_name(std::move(name))
{
    if (text.size() > maxBytes) {
        throw InputError(m_name + ": larger than the limit of " + std::to_string(maxBytes / 1024) +
                         " KiB");
    }
    parse(text);
    if (const toml::node* format = m_root.get("format")) {
        const int version = integer(*format, "format", 1, 1'000'000);
        if (version > newestFormat) {
            fail(*format, "format " + std::to_string(version) +
                              " needs a newer KartBattle; this one reads up to format " +
                              std::to_string(newestFormat));
        }
    }
}

void TomlFile::parse(std::string_view text)
{
    size_t line = 1;
    int dots = 0;
    for (const char letter : text) {
        if (letter == '\n' || letter == '\r') {
            line += size_t(letter == '\n');
            dots = 0;
        } else if (letter == '.' && ++dots > kMaxDotsInLine) {
            failAt(line, "more than " + std::to_string(kMaxDotsInLine) + " dots in one line");
        }
    }
    try {
        m_root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        failAt(at.line, hasDecimalComma(text, at) ? "write decimals with a point, not a comma"
                                                  : std::string(error.description()));
    }
}

void TomlFile::failAt(size_t line, const std::string& cause) const
{
    throw InputError(m_name + ":" + std::to_string(line) + ": " + cause);
}

void TomlFile::fail(const toml::node& where, const std::string& cause) const
{
    failAt(where.source().begin.line, cause);
}

void TomlFile::failUnknown(const toml::node& where, std::string_view name,
                           std::span<const std::string_view> known) const
{
    name = name.substr(0, kLongestQuote);
    const std::string_view nearest = *std::ranges::min_element(
        known, {}, [&](std::string_view candidate) { return editDistance(name, candidate); });
    fail(where,
         "unknown name '" + std::string(name) + "'; did you mean '" + std::string(nearest) + "'?");
}

void TomlFile::expectOnly(const toml::table& table, std::span<const std::string_view> keys) const
{
    for (const auto& [key, node] : table) {
        if (std::ranges::find(keys, key.str()) == keys.end()) {
            failUnknown(node, key.str(), keys);
        }
    }
}

float TomlFile::number(const toml::node& node, std::string_view name, float min, float max) const
{
    // Compared as floats, so that the ends of a range can be typed.
    const std::optional<float> value = node.is_number() ? node.value<float>() : std::nullopt;
    if (!value || !(*value >= min && *value <= max)) {
        fail(node, std::string(name) + " must be a number from " + shortestDigits(min) + " to " +
                       shortestDigits(max) + (node.is_string() ? ", without quotes" : ""));
    }
    return *value;
}

int TomlFile::integer(const toml::node& node, std::string_view name, int min, int max) const
{
    const float value = number(node, name, float(min), float(max));
    if (value != float(int(value))) {
        fail(node, std::string(name) + " must be a whole number");
    }
    return int(value);
}

bool TomlFile::flag(const toml::node& node, std::string_view name) const
{
    if (!node.is_boolean()) {
        fail(node, std::string(name) + " must be true or false");
    }
    return node.as_boolean()->get();
}

std::string TomlFile::text(const toml::node& node, std::string_view name) const
{
    if (!node.is_string()) {
        fail(node, std::string(name) + " must be text in quotes");
    }
    return node.as_string()->get();
}

size_t TomlFile::choice(const toml::node& node, std::string_view name,
                        std::span<const std::string_view> choices) const
{
    const std::string chosen = text(node, name);
    const auto found = std::ranges::find(choices, chosen);
    if (found == choices.end()) {
        failUnknown(node, chosen, choices);
    }
    return found - choices.begin();
}

} // namespace kb
