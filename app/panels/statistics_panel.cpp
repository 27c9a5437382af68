#include "app/panels/statistics_panel.h"

#include "app/panels/widgets.h"
#include "trace/causes.h"

#include <QBoxLayout>
#include <QComboBox>

namespace kb {

StatisticsPanel::StatisticsPanel(Director& director, const GraphPanel& graphs)
    : m_director(director),
      m_graphs(graphs),
      m_series(new QComboBox),
      m_table(makeTable({"Player", "p50", "p95", "max"}))
{
    for (const SeriesInfo& info : kSeries) {
        m_series->addItem(toQt(info.title));
    }
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_series);
    layout->addWidget(m_table);

    connect(m_series, &QComboBox::currentIndexChanged, this, &StatisticsPanel::refresh);
    connect(&graphs, &GraphPanel::seriesHovered, this,
            [this](Series series) { m_series->setCurrentIndex(int(series)); });
    refreshWhileVisible(this, std::chrono::seconds(1), &StatisticsPanel::refresh);
}

void StatisticsPanel::refresh()
{
    const TraceLog* log = m_director.log();
    const auto series = Series(m_series->currentIndex());
    std::vector<std::pair<Seat, TraceLog::Summary>> rows;
    for (const Seat seat : log ? log->sources() : std::vector<Seat>()) {
        if (const auto summary = log->summarise(seat, series, m_graphs.range())) {
            rows.emplace_back(seat, *summary);
        }
    }
    // A crowd does not fit, so its worst come first.
    if (std::ssize(rows) > kUsualMostKarts) {
        std::ranges::stable_sort(rows, std::greater(), [&](const auto& row) {
            return std::pair(badnessOf(series, row.second.p95), badnessOf(series, row.second.max));
        });
    }
    m_table->setRowCount(int(rows.size()));
    for (int row = 0; row < std::ssize(rows); ++row) {
        const auto& [seat, summary] = rows[row];
        setRow(*m_table, row,
               {toQt(nameOf(seat, log->roster())), formatValue(series, summary.p50),
                formatValue(series, summary.p95), formatValue(series, summary.max)});
        m_table->item(row, 0)->setForeground(colourOf(seat, log->roster()));
    }
}

} // namespace kb
