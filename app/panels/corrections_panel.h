// The corrections in the graphs' view with their causes, and one of them field by field.
#pragma once

#include "app/panels/graph_panel.h"

class QTableWidget;

namespace kb {

class CorrectionsPanel : public QWidget {
    Q_OBJECT

public:
    CorrectionsPanel(Director& director, const GraphPanel& graphs);

private:
    void refreshList();
    void showStates(const Correction& correction);
    void clearStates();

    Director& m_director;
    const GraphPanel& m_graphs;
    QTableWidget* m_list;
    QLabel* m_explanation;
    QTableWidget* m_states;
    std::vector<Correction> m_listed;
};

} // namespace kb
