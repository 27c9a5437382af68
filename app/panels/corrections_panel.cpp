#include "app/panels/corrections_panel.h"

#include "app/panels/widgets.h"
#include "sim/fields.h"
#include "trace/causes.h"

#include <QGridLayout>

namespace kb {
namespace {

constexpr size_t kMostListed = 30;
constexpr QRgb kFirstDifference = 0x7a2e2e;

QString formatField(const Field& field, int64_t steps)
{
    return field.scale == 1
               ? QString::number(steps)
               : (QLocale().toString(double(steps) * field.scale, 'f', 3) + " " + toQt(field.unit))
                     .trimmed();
}

} // namespace

CorrectionsPanel::CorrectionsPanel(Director& director, const GraphPanel& graphs)
    : m_director(director),
      m_graphs(graphs),
      m_list(makeTable({"Time", "Player", "Jump", "Cause"})),
      m_explanation(makeNote()),
      m_states(makeTable({"Field", "Predicted", "True", "Difference"}))
{
    m_explanation->setObjectName("explanation");
    m_explanation->setForegroundRole(QPalette::WindowText);
    m_states->setObjectName("states");
    m_states->setSelectionMode(QAbstractItemView::NoSelection);
    m_states->horizontalHeaderItem(1)->setForeground(QColor(kPredictedGhost));
    m_states->horizontalHeaderItem(2)->setForeground(QColor(kServerGhost));
    for (const auto& [column, widest] :
         {std::pair(0, "00:00.00"), {1, "Bot on awful"}, {2, "000.000 m"}}) {
        m_list->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Interactive);
        m_list->setColumnWidth(column, fontMetrics().horizontalAdvance(widest) + 12);
    }

    auto* layout = new QGridLayout(this);
    layout->addWidget(m_list, 0, 0, 2, 1);
    layout->addWidget(m_explanation, 0, 1);
    layout->addWidget(m_states, 1, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);

    connect(m_list, &QTableWidget::cellClicked, this,
            [this](int row) { m_director.examine(m_listed.at(row)); });
    connect(&director, &Director::examined, this, &CorrectionsPanel::showStates);
    connect(&director, &Director::sourceChanged, this, &CorrectionsPanel::clearStates);
    refreshWhileVisible(this, std::chrono::seconds(1), &CorrectionsPanel::refreshList);
    clearStates();
}

void CorrectionsPanel::refreshList()
{
    if (m_list->underMouse() && !m_listed.empty()) {
        return; // rows must not move from under a click
    }
    const TraceLog* log = m_director.log();
    std::vector<Correction> worst;
    if (log) {
        const auto inView = log->corrections(m_graphs.range());
        const auto badness = [](const Correction& each) {
            // Of desyncs the earliest matters, as the rest may follow from it.
            return std::pair(each.cause == Cause::Desync, each.cause == Cause::Desync
                                                              ? -int64_t{each.tick.count}
                                                              : each.distance);
        };
        worst.resize(std::min(inView.size(), kMostListed));
        std::ranges::partial_sort_copy(inView, worst, std::greater(), badness, badness);
        std::erase_if(worst, [](const Correction& each) { return each.cause == Cause::Respawn; });
    }
    m_listed = worst;
    m_list->setRowCount(int(worst.size()));
    for (int row = 0; log && row < std::ssize(worst); ++row) {
        const Correction& correction = worst[row];
        setRow(*m_list, row,
               {formatTick(correction.noticed), toQt(nameOf(correction.seat, log->roster())),
                formatValue(Series::Correction, fromFixed(correction.distance)),
                toQt(describe(correction, log->roster()))});
        m_list->item(row, 1)->setForeground(colourOf(correction.seat, log->roster()));
    }
}

void CorrectionsPanel::clearStates()
{
    m_explanation->setText("Click a spike in a graph, or one of the worst corrections in view.");
    m_states->setRowCount(0);
}

void CorrectionsPanel::showStates(const Correction& correction)
{
    const Roster& roster = m_director.log()->roster();
    const bool replayed = correction.tick > correction.noticed;
    m_explanation->setText(QString("%1: %2. A jump of %3; the states first differ at tick %4.")
                               .arg(toQt(nameOf(correction.seat, roster)),
                                    toQt(describe(correction, roster)),
                                    formatValue(Series::Correction, fromFixed(correction.distance)),
                                    QString::number(correction.tick.count)));
    m_states->horizontalHeaderItem(2)->setText(replayed ? "Replayed" : "True");

    // The first field to differ leads, then the others that do, then the rest.
    struct Line {
        int order;
        QStringList cells;
    };
    std::vector<Line> lines;
    visitFields(
        [&](const Field& field, auto predicted, auto actual) {
            const bool first = correction.field == field.name ||
                               (correction.field.starts_with("kart[") &&
                                correction.field.ends_with("]." + std::string(field.name)));
            const int64_t difference = field.name == "heading"
                                           ? int16_t(int64_t(actual) - int64_t(predicted))
                                           : int64_t(actual) - int64_t(predicted);
            lines.push_back(
                {first             ? 0
                 : difference != 0 ? 1
                                   : 2,
                 {(first ? "▶ " : "") + toQt(field.name), formatField(field, int64_t(predicted)),
                  formatField(field, int64_t(actual)),
                  difference != 0 ? formatField(field, difference) : ""}});
        },
        correction.predicted, correction.actual);
    std::ranges::stable_sort(lines, {}, &Line::order);
    m_states->setRowCount(int(lines.size()));
    for (int row = 0; row < std::ssize(lines); ++row) {
        setRow(*m_states, row, lines[row].cells);
        for (int column = 0; column < m_states->columnCount(); ++column) {
            m_states->item(row, column)
                ->setBackground(lines[row].order == 0 ? QBrush(kFirstDifference) : QBrush());
            m_states->item(row, column)
                ->setForeground(lines[row].order == 2 ? palette().placeholderText()
                                                      : palette().text());
        }
    }
    m_states->scrollToTop();
}

} // namespace kb
