// Named tables of named integer columns: the form in which recordings hold everything. A reader
// takes the columns that it knows, so a file outlives changes to the fields and to the physics.
#pragma once

#include "sim/fields.h"
#include "wire/bits.h"

#include <map>

namespace kb {

// A value with its tick, and its place among that tick's: a seat, or a position in a list.
template <class Value>
struct Row {
    Tick tick;
    int32_t index = 0;
    Value value{};
};

class Tables {
public:
    // visitColumns(visit, value) calls visit(field, number) or visit(name, text) for each column.
    template <class Value, class VisitColumns>
    void put(const std::string& name, std::vector<Row<Value>> rows, VisitColumns visitColumns)
    {
        // One seat after another makes the differences down a column small.
        std::ranges::stable_sort(rows, {}, &Row<Value>::index);
        Table& table = m_tables[name];
        for (const Row<Value>& row : rows) {
            Putter putter{*this, table};
            putter(kTickColumn, row.tick.count);
            putter(kIndexColumn, row.index);
            visitColumns(putter, row.value);
        }
    }

    // A missing column leaves its default. Numbers, defaults too, are held to their fields' ranges.
    template <class Value, class VisitColumns>
    std::vector<Row<Value>> get(const std::string& name, VisitColumns visitColumns) const
    {
        const auto found = m_tables.find(name);
        if (found == m_tables.end() || found->second.empty()) {
            return {};
        }
        std::vector<Row<Value>> rows(found->second.front().cells.size());
        Getter getter{*this, found->second};
        for (Row<Value>& row : rows) {
            getter(kTickColumn, row.tick.count);
            getter(kIndexColumn, row.index);
            visitColumns(getter, row.value);
            getter.nextRow();
        }
        return rows;
    }

    Bytes toBytes() const;
    static std::optional<Tables> fromBytes(ByteView bytes);

    static constexpr Field anyNumber(std::string_view name)
    {
        return field::ranged(name, std::numeric_limits<int32_t>::min(),
                             std::numeric_limits<int32_t>::max());
    }

private:
    static constexpr Field kTickColumn = field::ranged("tick", std::numeric_limits<int32_t>::min(),
                                                       std::numeric_limits<int32_t>::max());
    static constexpr Field kIndexColumn = field::ranged("index", -1, 4095);

    struct Column {
        std::string name;
        std::vector<int32_t> cells;
    };
    using Table = std::vector<Column>;

    struct Putter {
        void operator()(const Field& field, auto number)
        {
            if (column == table.size()) {
                table.push_back({std::string(field.name), {}});
            }
            table[column++].cells.push_back(int32_t(number));
        }
        void operator()(const char* name, const std::string& text)
        {
            (*this)(anyNumber(name), tables.m_texts.size());
            tables.m_texts.push_back(text);
        }

        Tables& tables;
        Table& table;
        size_t column = 0;
    };

    struct Getter {
        template <class Number>
        void operator()(const Field& field, Number& number)
        {
            if (row == 0) {
                const auto found = std::ranges::find(table, field.name, &Column::name);
                columns.push_back(found == table.end() ? nullptr : &*found);
            }
            const Column* source = columns[column++];
            const int32_t cell = source ? source->cells[row] : int32_t(number);
            number = Number(std::clamp(cell, field.min, field.max));
        }
        void operator()(const char* name, std::string& text)
        {
            uint32_t index = std::numeric_limits<uint32_t>::max();
            (*this)(anyNumber(name), index);
            text = index < tables.m_texts.size() ? tables.m_texts[index].substr(0, budget) : "";
            budget -= text.size();
        }
        void nextRow()
        {
            ++row;
            column = 0;
        }

        const Tables& tables;
        const Table& table;
        std::vector<const Column*> columns{};
        size_t row = 0;
        size_t column = 0;
        size_t budget = size_t{1} << 22U; // bytes of text, so that rows cannot multiply a long one
    };

    std::map<std::string, Table> m_tables;
    std::vector<std::string> m_texts;
};

} // namespace kb
