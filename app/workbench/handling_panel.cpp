#include "app/workbench/handling_panel.h"

#include "app/panels/widgets.h"
#include "app/workbench/aim_bar.h"
#include "app/workbench/curve_plots.h"

#include <QtConcurrentRun>

namespace kb {
namespace {

// The top speed and the time to it share a curve.
constexpr std::array kPlotted{Manoeuvre::Launch, Manoeuvre::Braking, Manoeuvre::Turn,
                              Manoeuvre::Drift, Manoeuvre::Jump};

} // namespace

HandlingPanel::HandlingPanel(TuningModel& model)
    : m_model(model),
      m_table(makeTable({"", "A", "B"})),
      m_plots(new CurvePlots)
{
    m_table->setObjectName("handling");
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setRowCount(int(kManoeuvres.size()));
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_table->setFixedWidth(
        fontMetrics().horizontalAdvance("Time to top speed  000.00 m/s  000.00 m/s") + 28);
    m_table->setMinimumHeight(m_table->horizontalHeader()->sizeHint().height() +
                              m_table->verticalHeader()->length() + 2 * m_table->frameWidth());
    for (const ManoeuvreInfo& info : kManoeuvres) {
        setRow(*m_table, int(info.manoeuvre), {toQt(info.title), "", ""});
        m_table->item(int(info.manoeuvre), 0)->setToolTip(toQt(info.method));
    }
    for (int slot = 0; slot < TuningModel::kSlots; ++slot) {
        m_table->horizontalHeaderItem(slot + 1)->setForeground(QColor(kPresetColours[slot]));
    }
    for (const Manoeuvre manoeuvre : kPlotted) {
        m_plots->addChart(toQt(kManoeuvres[size_t(manoeuvre)].plot), manoeuvre == Manoeuvre::Turn);
    }

    auto* layout = new QGridLayout(this);
    layout->addWidget(m_table, 0, 0);
    layout->addWidget(m_plots, 0, 1);
    layout->addWidget(new AimBar(model), 1, 0, 1, 2);
    layout->setRowStretch(0, 1);

    connect(&model, &TuningModel::changed, this, &HandlingPanel::measure);
    connect(&m_work, &QFutureWatcherBase::finished, this, &HandlingPanel::showSheets);
}

void HandlingPanel::showEvent(QShowEvent* /*event*/)
{
    measure();
}

// One at a time: the values of a drag that come meanwhile are skipped, all but the last.
void HandlingPanel::measure()
{
    const Tunings tunings{m_model.valuesOf(0), m_model.valuesOf(1)};
    if (isVisible() && !m_working && std::exchange(m_measured, tunings) != tunings) {
        m_working = true;
        m_work.setFuture(QtConcurrent::run([tunings] {
            return Sheets{measureHandling(tunings[0]), measureHandling(tunings[1])};
        }));
    }
}

void HandlingPanel::showSheets()
{
    const Sheets sheets = m_work.result();
    m_working = false;
    measure();
    for (int slot = 0; slot < TuningModel::kSlots; ++slot) {
        for (const ManoeuvreInfo& info : kManoeuvres) {
            const float figure = sheets[slot][size_t(info.manoeuvre)].figure;
            m_table->item(int(info.manoeuvre), slot + 1)
                ->setText(QLocale().toString(figure, 'f', figure < 100 ? 2 : 0) + " " +
                          toQt(info.unit));
        }
        for (size_t chart = 0; chart < kPlotted.size(); ++chart) {
            m_plots->setCurve(chart, slot, sheets[slot][size_t(kPlotted[chart])].curve);
        }
    }
    m_plots->redraw();
    emit refreshed();
}

} // namespace kb
