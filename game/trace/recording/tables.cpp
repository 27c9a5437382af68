#include "trace/recording/tables.h"

namespace kb {
namespace {

// A row of one byte can be hundreds once read. Two seconds of the most projectiles are fewer.
constexpr uint32_t kMostRows = 1U << 17U;
constexpr uint32_t kMostNames = 1024; // of tables, and of a table's columns

// Whole bytes, seven bits at a time, which leaves patterns for the compressor to find.
void putCount(Bytes& out, size_t count)
{
    for (; count >= 0x80; count >>= 7U) {
        out.push_back(uint8_t(count | 0x80U));
    }
    out.push_back(uint8_t(count));
}

void putText(Bytes& out, const std::string& text)
{
    putCount(out, text.size());
    out.insert(out.end(), text.begin(), text.end());
}

struct Source {
    uint32_t count()
    {
        uint32_t value = 0;
        for (unsigned shift = 0; shift < 32 && !rest.empty(); shift += 7) {
            const uint8_t byte = rest.front();
            rest = rest.subspan(1);
            value |= (byte & 0x7fU) << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        return fail();
    }

    // Of things that take at least a byte each.
    uint32_t size(size_t most = SIZE_MAX)
    {
        const uint32_t value = count();
        return value <= std::min(rest.size(), most) ? value : fail();
    }

    std::string text()
    {
        const uint32_t length = size();
        const ByteView letters = std::exchange(rest, rest.subspan(length)).first(length);
        return {letters.begin(), letters.end()};
    }

    uint32_t fail()
    {
        failed = true;
        rest = {};
        return 0;
    }

    ByteView rest;
    bool failed = false;
};

} // namespace

Bytes Tables::toBytes() const
{
    Bytes out;
    putCount(out, m_texts.size());
    for (const std::string& text : m_texts) {
        putText(out, text);
    }
    putCount(out, m_tables.size());
    for (const auto& [name, table] : m_tables) {
        putText(out, name);
        putCount(out, table.empty() ? 0 : table.front().cells.size());
        putCount(out, table.size());
        for (const Column& column : table) {
            putText(out, column.name);
            uint32_t above = 0;
            for (const int32_t cell : column.cells) {
                putCount(out, zigzag(uint32_t(cell) - std::exchange(above, uint32_t(cell))));
            }
        }
    }
    return out;
}

std::optional<Tables> Tables::fromBytes(ByteView bytes)
{
    Source in{bytes};
    Tables tables;
    for (uint32_t texts = in.size(kMostRows); texts > 0 && !in.failed; --texts) {
        tables.m_texts.push_back(in.text());
    }
    for (uint32_t count = in.size(kMostNames); count > 0 && !in.failed; --count) {
        Table& table = tables.m_tables[in.text()] = {};
        const uint32_t rows = in.size(kMostRows);
        for (uint32_t columns = in.size(kMostNames); columns > 0 && !in.failed; --columns) {
            table.push_back({in.text(), std::vector<int32_t>(rows)});
            uint32_t above = 0;
            for (int32_t& cell : table.back().cells) {
                cell = int32_t(above += unzigzag(in.count()));
            }
        }
    }
    return in.failed ? std::nullopt : std::optional(std::move(tables));
}

} // namespace kb
