// Small things that the panels share.
#pragma once

#include "app/hud/title.h"
#include "app/view/palette.h"
#include "shell/text.h"
#include "wire/diagnostics.h"

#include <QHeaderView>
#include <QLabel>
#include <QLocale>
#include <QScrollArea>
#include <QStyle>
#include <QTableWidget>
#include <QTimer>

namespace kb {

// Plain, so that it can show a player's name.
inline QLabel* makeNote(const QString& text = {})
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

inline QTableWidget* makeTable(const QStringList& headings)
{
    auto* table = new QTableWidget(0, int(headings.size()));
    table->setHorizontalHeaderLabels(headings);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setHighlightSections(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 5);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setShowGrid(false);
    table->setWordWrap(false);
    return table;
}

// Items are used again, so that a row that has not changed is not painted again.
inline void setRow(QTableWidget& table, int row, const QStringList& cells)
{
    for (int column = 0; column < cells.size(); ++column) {
        if (!table.item(row, column)) {
            table.setItem(row, column, new QTableWidgetItem);
        }
        table.item(row, column)->setText(cells[column]);
    }
}

// It scrolls up and down only, so it is as wide as its panel needs.
inline QWidget* scrolling(QWidget* panel)
{
    auto* area = new QScrollArea;
    area->setWidget(panel);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(panel->minimumSizeHint().width() +
                          area->style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    return area;
}

// A hidden panel costs nothing.
template <class Panel>
void refreshWhileVisible(Panel* panel, std::chrono::milliseconds interval, void (Panel::*refresh)())
{
    auto* timer = new QTimer(panel);
    QObject::connect(timer, &QTimer::timeout, panel, [panel, refresh] {
        if (!panel->visibleRegion().isEmpty()) {
            (panel->*refresh)();
        }
    });
    timer->start(interval);
}

inline QString inLocalForm(float value)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale.toString(value, 'g', 6);
}

// With no group separators, neither a point nor a comma can be taken for the other.
inline std::optional<float> readLocalNumber(const QString& text)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::RejectGroupSeparator);
    bool valid = false;
    const float value = locale.toFloat(text, &valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Grows as a value gets worse.
inline double badnessOf(Series series, double value)
{
    return series == Series::InputLead ? -value : value;
}

inline QString formatValue(Series series, float value)
{
    const SeriesInfo& info = infoOf(series);
    const int decimals = info.unit == "m" ? 3 : info.unit == "ms" ? 1 : 0;
    return (QLocale().toString(value, 'f', decimals) + " " + toQt(info.unit)).trimmed();
}

inline QString formatSeconds(double seconds, int decimals)
{
    const double rest = std::fmod(std::max(seconds, 0.0), 60);
    return QString::number(int(std::max(seconds, 0.0)) / 60) + (rest < 10 ? ":0" : ":") +
           QLocale().toString(rest, 'f', decimals);
}

// Since the room opened.
inline QString formatTick(Tick tick)
{
    return formatSeconds(double(tick.count) / kTickRate, 2);
}

} // namespace kb
