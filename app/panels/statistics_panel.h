// Each player's median, 95th percentile and maximum of a series, over the graphs' view.
#pragma once

#include "app/panels/graph_panel.h"

class QComboBox;
class QTableWidget;

namespace kb {

class StatisticsPanel : public QWidget {
public:
    StatisticsPanel(Director& director, const GraphPanel& graphs);

private:
    void refresh();

    Director& m_director;
    const GraphPanel& m_graphs;
    QComboBox* m_series;
    QTableWidget* m_table;
};

} // namespace kb
