#include "app/panels/series_plot.h"

#include "app/panels/chart_style.h"
#include "app/panels/widgets.h"

namespace kb {
namespace {

constexpr int32_t kGapTicks = 12; // with no value for longer, the line breaks
constexpr int kPickPixels = 10;
constexpr int kDragPixels = 4;
constexpr int kWorstInACrowd = 5; // who get lines of their own

// The least that a chart's scale shows, so that noise does not look like trouble.
double leastScaleOf(Series series)
{
    const std::string_view unit = infoOf(series).unit;
    return unit == "m" ? 0.1 : unit == "ms" ? 20 : 1;
}

QWidget* makeLine(QWidget* parent, QPalette::ColorRole colour)
{
    auto* line = new QWidget(parent);
    line->setAttribute(Qt::WA_TransparentForMouseEvents);
    line->setAutoFillBackground(true);
    line->setBackgroundRole(colour);
    line->hide();
    return line;
}

double worstOf(const QCPGraph& line, Series series)
{
    double worst = -std::numeric_limits<double>::infinity();
    for (const QCPGraphData& point : *line.data()) {
        worst = std::fmax(worst, badnessOf(series, point.value));
    }
    return worst;
}

// A line has no way to show a value with a gap on each side, so each becomes a thin bar.
void showLoneValues(QCPGraph& line, double width)
{
    const QCPGraphDataContainer& points = *line.data();
    const auto isGap = [&](int index) {
        return index < 0 || index == points.size() || std::isnan(points.at(index)->value);
    };
    QVector<QCPGraphData> shown;
    shown.reserve(points.size());
    for (int index = 0; index < points.size(); ++index) {
        const auto [key, value] = *points.at(index);
        if (!isGap(index) && isGap(index - 1) && isGap(index + 1)) {
            shown << QCPGraphData(key - width, 0) << QCPGraphData(key - width, value)
                  << QCPGraphData(key, value) << QCPGraphData(key, 0);
        } else {
            shown << *points.at(index);
        }
    }
    line.data()->set(shown, true);
}

// One player's line in one chart. A column of pixels keeps its worst sample, never a mean, so no
// spike is lost in a long view.
class Tracer {
public:
    Tracer(Series series, int32_t columnTicks, TickRange range, double firstSeconds)
        : m_series(series),
          m_columnTicks(columnTicks),
          m_first(range.first),
          m_firstSeconds(firstSeconds)
    {}

    void addColumn(const std::ranges::range auto& samples)
    {
        const Sample* worst = nullptr;
        double worstBadness = -std::numeric_limits<double>::infinity();
        for (const Sample& sample : samples) {
            const int32_t steps = sample.steps[size_t(m_series)];
            if (steps == Sample::kMissing) {
                continue;
            }
            if (!worst && m_last && sample.tick - *m_last > std::max(kGapTicks, m_columnTicks)) {
                m_points.push_back({secondsOf(*m_last), qQNaN()});
            }
            m_last = sample.tick;
            if (badnessOf(m_series, steps) > worstBadness) {
                worstBadness = badnessOf(m_series, steps);
                worst = &sample;
            }
        }
        if (worst) {
            m_points.push_back({secondsOf(worst->tick), worst->get(m_series).value_or(0)});
        }
    }

    const QVector<QCPGraphData>& points() const { return m_points; }

private:
    double secondsOf(Tick tick) const
    {
        return m_firstSeconds + double(tick - m_first) / kTickRate;
    }

    Series m_series;
    int32_t m_columnTicks;
    Tick m_first;
    double m_firstSeconds;
    std::optional<Tick> m_last;
    QVector<QCPGraphData> m_points;
};

} // namespace

SeriesPlot::SeriesPlot()
    : m_margins(new QCPMarginGroup(this)),
      m_cursor(makeLine(this, QPalette::PlaceholderText)),
      m_playhead(makeLine(this, QPalette::HighlightedText))
{
    styleCharts(*this);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    setCursor(Qt::CrossCursor);
    plotLayout()->setRowSpacing(0);
}

SeriesPlot::Chart SeriesPlot::addChart(Series series, bool last)
{
    Chart chart{series, new QCPAxisRect(this)};
    plotLayout()->addElement(plotLayout()->elementCount(), 0, chart.area);
    chart.area->setMarginGroup(QCP::msLeft, m_margins);
    chart.area->setMinimumMargins({44, fontMetrics().height() + 4, 8, 4});
    chart.area->setMinimumSize(50, 10);
    chart.value().ticker()->setTickCount(2);
    const auto clock = QSharedPointer<QCPAxisTickerTime>::create();
    clock->setTimeFormat("%m:%s");
    chart.time().setTicker(clock);
    chart.time().setTickLabels(last);

    const SeriesInfo& info = infoOf(series);
    styleChart(*chart.area,
               toQt(info.title) + (info.unit.empty() ? "" : " (" + toQt(info.unit) + ")"));

    chart.rest = addGraph(&chart.time(), &chart.value());
    chart.rest->setPen(QPen(QColor(kRestColour), 0));
    chart.rest->setAdaptiveSampling(false);
    for (Seat seat = NoSeat; seat < kMaxSeats; ++seat) {
        QCPGraph* line = chart.lines[seat + 1] = addGraph(&chart.time(), &chart.value());
        line->setAdaptiveSampling(false);
    }
    return chart;
}

void SeriesPlot::setSeries(const std::vector<Series>& series)
{
    clearItems();
    clearPlottables();
    plotLayout()->clear();
    m_charts.clear();
    for (const Series each : series) {
        m_charts.push_back(addChart(each, each == series.back()));
    }
    for (Seat seat{}; seat < kMaxSeats && !m_charts.empty(); ++seat) {
        m_respawns[seat] = addGraph(&m_charts[0].time(), &m_charts[0].value());
        m_respawns[seat]->setLineStyle(QCPGraph::lsNone);
    }
}

double SeriesPlot::secondsOf(Tick tick) const
{
    return (double(m_range.last.count) + (tick - m_range.last)) / kTickRate;
}

double SeriesPlot::ticksPerPixel() const
{
    return double(m_range.last - m_range.first) /
           std::max(m_charts.empty() ? width() : m_charts[0].area->width(), 100);
}

// All charts take a column while its samples are in the cache, as a crowd's are many megabytes.
void SeriesPlot::fillLines(Seat seat, const TraceLog* log)
{
    const int32_t columnTicks = ticksPerColumn();
    std::vector<Tracer> tracers;
    tracers.reserve(m_charts.size());
    for (const Chart& chart : m_charts) {
        tracers.emplace_back(chart.series, columnTicks, m_range, secondsOf(m_range.first));
    }
    if (log && !isHidden(seat)) {
        auto left = log->samplesOf(seat, {m_range.first - kGapTicks, m_range.last + kGapTicks});
        while (!left.empty()) {
            const Tick first = left.front().tick;
            const Tick next = first + (columnTicks - int32_t(first.count % columnTicks));
            const auto end =
                std::ranges::find_if(left, [&](const Sample& each) { return each.tick >= next; });
            for (Tracer& tracer : tracers) {
                tracer.addColumn(std::ranges::subrange(left.begin(), end));
            }
            left = {end, left.end()};
        }
    }
    for (size_t index = 0; index < m_charts.size(); ++index) {
        QCPGraph& line = *m_charts[index].lines[seat + 1];
        if (log) {
            line.setPen(QPen(colourOf(seat, log->roster()), 0));
        }
        line.data()->set(tracers[index].points(), true);
    }
}

// The charts take turns to name their worst.
void SeriesPlot::chooseLines(const std::vector<Seat>& sources, Seat viewer)
{
    if (std::ssize(sources) <= kUsualMostKarts + 1) {
        m_lined.set();
        return;
    }
    m_lined = m_pinned | m_hidden;
    m_lined[NoSeat + 1] = m_lined[viewer + 1] = true;
    for (size_t turn = 0; turn < kWorstInACrowd && !m_charts.empty(); ++turn) {
        const Chart& chart = m_charts[turn % m_charts.size()];
        std::optional<std::pair<double, Seat>> worst;
        for (const Seat seat : sources) {
            if (!hasLine(seat)) {
                worst = std::max(worst, {{worstOf(*chart.lines[seat + 1], chart.series), seat}});
            }
        }
        m_lined[worst ? worst->second + 1 : 0] = true;
    }
}

void SeriesPlot::drawChart(const Chart& chart)
{
    // Wide enough that each column has a sample of every player's.
    const double column = double(std::max(ticksPerColumn(), kGapTicks / 2)) / kTickRate;
    std::map<int64_t, QCPGraphData> worstOfTheRest;
    QCPRange scale(0, leastScaleOf(chart.series));
    for (Seat seat = NoSeat; seat < kMaxSeats; ++seat) {
        QCPGraph& line = *chart.lines[seat + 1];
        line.setVisible(hasLine(seat) && !line.data()->isEmpty());
        for (const QCPGraphData& point : *line.data()) {
            if (std::isnan(point.value)) {
                continue;
            }
            scale.expand(point.value);
            if (!hasLine(seat)) {
                QCPGraphData& worst =
                    worstOfTheRest.try_emplace(int64_t(point.key / column), point).first->second;
                worst = badnessOf(chart.series, point.value) > badnessOf(chart.series, worst.value)
                            ? point
                            : worst;
            }
        }
    }
    QVector<QCPGraphData> points;
    for (const auto& [index, point] : worstOfTheRest) {
        if (!points.empty() && point.key - points.back().key > 3 * column) {
            points.push_back({points.back().key, qQNaN()});
        }
        points.push_back(point);
    }
    chart.rest->data()->set(points, true);
    for (QCPGraph* line : chart.area->graphs()) {
        if (line->visible() && line->lineStyle() != QCPGraph::lsNone) {
            showLoneValues(*line, double(ticksPerColumn()) / kTickRate);
        }
    }
    chart.time().setRange(secondsOf(m_range.first), secondsOf(m_range.last));
    chart.value().setRange(scale.lower - scale.size() * 0.04, scale.upper + scale.size() * 0.12);
}

void SeriesPlot::drawRespawns(const TraceLog* log)
{
    for (QCPGraph* markers : m_respawns) {
        markers->data()->clear();
    }
    if (!log) {
        return;
    }
    for (const Correction& correction : log->corrections(m_range)) {
        if (correction.cause == Cause::Respawn && hasLine(correction.seat) &&
            !isHidden(correction.seat)) {
            const QColor colour = colourOf(correction.seat, log->roster());
            m_respawns[correction.seat]->setScatterStyle(
                {QCPScatterStyle::ssTriangleInverted, colour, colour, 7});
            m_respawns[correction.seat]->addData(secondsOf(correction.tick),
                                                 m_charts[0].value().range().upper * 0.95);
        }
    }
}

void SeriesPlot::setPlayhead(std::optional<Tick> tick)
{
    const bool shown = tick && !m_charts.empty() && *tick >= m_range.first && *tick <= m_range.last;
    if (shown) {
        m_playhead->setGeometry(pixelOf(m_charts[0].series, *tick, 0).x(), 0, 1, height());
    }
    m_playhead->setVisible(shown);
}

void SeriesPlot::plot(const TraceLog* log, TickRange range, Seat viewer)
{
    m_range = range;
    for (Seat seat = NoSeat; seat < kMaxSeats; ++seat) {
        fillLines(seat, log);
    }
    chooseLines(log ? log->sources() : std::vector<Seat>(), viewer);
    for (const Chart& chart : m_charts) {
        drawChart(chart);
    }
    if (!m_charts.empty()) {
        drawRespawns(log);
    }
    replot(rpQueuedRefresh);
}

std::optional<SeriesPlot::Spot> SeriesPlot::spotAt(QPoint pixel) const
{
    for (const Chart& chart : m_charts) {
        if (chart.area->outerRect().contains(pixel) && pixel.x() >= chart.area->left()) {
            const double seconds = chart.time().pixelToCoord(pixel.x()) - secondsOf(m_range.first);
            return Spot{chart.series, m_range.first + int32_t(std::lround(seconds * kTickRate))};
        }
    }
    return std::nullopt;
}

QPoint SeriesPlot::pixelOf(Series series, Tick tick, float value) const
{
    const Chart& chart = *std::ranges::find(m_charts, series, &Chart::series);
    return QPointF(chart.time().coordToPixel(secondsOf(tick)), chart.value().coordToPixel(value))
        .toPoint();
}

// A spike is a line from the floor to its tip, and any part of it may be clicked.
std::optional<SeriesPlot::Spot> SeriesPlot::spikeNear(QPoint pixel, const TraceLog& log) const
{
    const std::optional<Spot> spot = spotAt(pixel);
    if (!spot) {
        return std::nullopt;
    }
    std::optional<Spot> nearest = spot;
    double least = 1e9;
    const int32_t reach = std::max(int32_t(kPickPixels * ticksPerPixel()), 3);
    for (const Seat seat : log.sources()) {
        for (const Sample& sample : log.samplesOf(seat, {spot->tick - reach, spot->tick + reach})) {
            const std::optional<float> value =
                isHidden(seat) ? std::nullopt : sample.get(spot->series);
            const QPoint away = pixelOf(spot->series, sample.tick, value.value_or(0)) - pixel;
            const double cost = std::hypot(away.x(), away.y() > 0 ? away.y() : away.y() * 0.1) +
                                (value == 0.0F ? kPickPixels : 0);
            if (value && cost < least) {
                least = cost;
                nearest = {spot->series, sample.tick, seat};
            }
        }
    }
    return nearest;
}

void SeriesPlot::mousePressEvent(QMouseEvent* event)
{
    m_pressX = event->button() == Qt::LeftButton ? std::optional(event->pos().x()) : std::nullopt;
    m_dragging = false;
}

void SeriesPlot::mouseMoveEvent(QMouseEvent* event)
{
    const int x = event->pos().x();
    if (m_pressX && (m_dragging || std::abs(x - *m_pressX) > kDragPixels)) {
        m_dragging = true;
        if (const int ticks = int((*m_pressX - x) * ticksPerPixel()); ticks != 0) {
            m_pressX = x;
            emit panned(ticks);
        }
    }
    m_cursor->setGeometry(x, 0, 1, height());
    m_cursor->show();
    emit hovered(event->pos());
}

void SeriesPlot::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_pressX, std::nullopt) && !m_dragging) {
        emit picked(event->pos());
    }
}

void SeriesPlot::wheelEvent(QWheelEvent* event)
{
    if (const std::optional<Spot> spot = spotAt(event->position().toPoint())) {
        emit zoomed(std::pow(0.998, event->angleDelta().y()),
                    double(spot->tick - m_range.first) / (m_range.last - m_range.first));
    }
}

void SeriesPlot::leaveEvent(QEvent* /*event*/)
{
    m_cursor->hide();
    emit hovered({-1, -1});
}

} // namespace kb
