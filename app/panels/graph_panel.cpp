#include "app/panels/graph_panel.h"

#include "app/panels/series_plot.h"
#include "app/panels/widgets.h"
#include "shell/files.h"
#include "trace/causes.h"
#include "trace/csv.h"
#include "trace/diagnosis.h"

#include <QCollator>

namespace kb {
namespace {

using namespace std::chrono_literals;

constexpr int32_t kShortestSpan = kTickRate;
constexpr int32_t kVerdictTicks = 10 * kTickRate; // while live, old trouble should not linger
constexpr int kLegendColumns = 4;
constexpr int kVerdictLines = 2;
constexpr int kVerdictTipLines = 30;

QString colouredHtml(const QString& text, const QColor& colour)
{
    return "<span style='color:" + colour.name() + "'>" + text.toHtmlEscaped() + "</span>";
}

QPixmap swatchOf(const QColor& colour)
{
    QPixmap swatch(12, 12);
    swatch.fill(colour);
    return swatch;
}

// Its size never changes with its text, which would make the graphs jump.
QLabel* makeReadout(int lines)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    label->setFixedSize(QWIDGETSIZE_MAX, label->fontMetrics().lineSpacing() * lines + 4);
    label->setMinimumWidth(1);
    return label;
}

} // namespace

GraphPanel::GraphPanel(Director& director)
    : m_director(director),
      m_plot(new SeriesPlot),
      m_pause(new QToolButton),
      m_seriesMenu(new QMenu(this)),
      m_legend(new QWidget),
      m_rest(new QToolButton(m_legend)),
      m_verdict(makeReadout(kVerdictLines + 1)),
      m_readout(makeReadout(3))
{
    m_verdict->setObjectName("verdict");
    m_readout->setObjectName("readout");
    auto* legend = new QGridLayout(m_legend);
    legend->setContentsMargins({});
    legend->setSpacing(0);
    for (Seat seat = NoSeat; seat < kMaxSeats; ++seat) {
        QToolButton* button = m_legendButtons[seat + 1] = new QToolButton(m_legend);
        button->setAutoRaise(true);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setToolTip("Hide or show these lines");
        button->hide();
        connect(button, &QToolButton::clicked, this, [this, seat] {
            m_plot->setHidden(seat, !m_plot->isHidden(seat));
            m_stale = true;
            refreshLegend();
        });
    }
    m_rest->setObjectName("rest");
    m_rest->setAutoRaise(true);
    m_rest->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_rest->setToolTip("The grey line is the worst of the others. Pin any to give them a line.");
    m_rest->setIcon(swatchOf(QColor(kRestColour)));
    m_rest->setMenu(new QMenu(this));
    m_rest->setPopupMode(QToolButton::InstantPopup);
    m_rest->hide();
    connect(m_rest->menu(), &QMenu::aboutToShow, this, &GraphPanel::offerPins);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(4);
    layout->addLayout(makeToolbar());
    layout->addWidget(m_verdict);
    layout->addWidget(m_legend);
    layout->addWidget(m_plot, 1);
    layout->addWidget(m_readout);

    connect(m_plot, &SeriesPlot::panned, this, [this](int ticks) {
        m_pause->setChecked(true);
        moveTo(m_last + ticks, m_span);
    });
    connect(m_plot, &SeriesPlot::zoomed, this, [this](double factor, double share) {
        const auto span = int32_t(std::max<double>(m_span * factor, kShortestSpan));
        moveTo(m_last + int32_t((span - m_span) * (1 - share)), span);
    });
    connect(m_plot, &SeriesPlot::hovered, this, [this](QPoint pixel) {
        m_hover = pixel;
        refreshReadout();
    });
    connect(m_plot, &SeriesPlot::picked, this, &GraphPanel::pick);
    connect(&director, &Director::sourceChanged, this, [this] {
        const TraceLog* log = m_director.log();
        m_pause->setChecked(m_director.playback() != nullptr);
        m_pause->setEnabled(!m_director.playback());
        if (log && log->extent() && !m_director.live()) {
            m_last = log->extent()->last;
            m_span = std::max(m_last - log->extent()->first, kShortestSpan);
        }
        m_stale = true;
    });
    refreshWhileVisible(this, 150ms, &GraphPanel::refresh);
    refreshWhileVisible(this, 700ms, &GraphPanel::refreshLegend);
    refreshWhileVisible(this, 700ms, &GraphPanel::refreshVerdict);
    showSeries({Series::PredictionError});
}

QLayout* GraphPanel::makeToolbar()
{
    m_pause->setText("Pause");
    m_pause->setCheckable(true);
    m_seriesMenu->setToolTipsVisible(true);
    for (const SeriesInfo& info : kSeries) {
        QAction* action =
            m_seriesMenu->addAction(toQt(info.title), this, &GraphPanel::applySeriesMenu);
        action->setCheckable(true);
        action->setToolTip(toQt(info.help));
    }
    auto* series = new QToolButton;
    series->setText("Series ");
    series->setMenu(m_seriesMenu);
    series->setPopupMode(QToolButton::InstantPopup);

    auto* bar = new QHBoxLayout;
    bar->addWidget(m_pause);
    bar->addWidget(series);
    bar->addStretch();
    for (const auto& [text, seconds] :
         {std::pair("5 s", 5), {"30 s", 30}, {"2 min", 120}, {"10 min", 600}}) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, span = seconds * kTickRate] {
            moveTo(m_playhead ? *m_playhead + span / 2 : m_last, span);
        });
        bar->addWidget(button);
    }
    return bar;
}

void GraphPanel::showSeries(const std::vector<Series>& series)
{
    for (const SeriesInfo& info : kSeries) {
        m_seriesMenu->actions()[int(info.series)]->setChecked(
            std::ranges::count(series, info.series) > 0);
    }
    applySeriesMenu();
}

void GraphPanel::applySeriesMenu()
{
    std::vector<Series> chosen;
    for (const SeriesInfo& info : kSeries) {
        if (m_seriesMenu->actions()[int(info.series)]->isChecked()) {
            chosen.push_back(info.series);
        }
    }
    m_plot->setSeries(chosen);
    moveTo(m_last, m_span);
}

void GraphPanel::moveTo(Tick last, int32_t span)
{
    const TraceLog* log = m_director.log();
    const TickRange all = (log ? log->extent() : std::nullopt).value_or(TickRange{});
    m_span = std::min(span, std::max(all.last - all.first, kHistoryTicks));

    // Until there is enough to fill the view, the lines grow from the left.
    const Tick earliest = all.first + m_span;
    const Tick latest = std::max(all.last, earliest);
    m_last = m_pause->isChecked() ? std::clamp(last, earliest, latest) : latest;
    m_plot->plot(log, range(), m_director.picture().followed);
    m_verdictIsStale = true;
    m_stale = false;
    refreshReadout();
}

void GraphPanel::refresh()
{
    const Playback* playback = m_director.playback();
    const std::optional<Tick> playhead =
        playback ? std::optional(playback->position()) : std::nullopt;
    const bool moved = std::exchange(m_playhead, playhead) != playhead;
    if (moved && playhead && (*playhead < range().first || *playhead > m_last)) {
        m_last = *playhead + m_span / 2;
        m_stale = true;
    }
    if (m_stale || (m_director.live() && !m_pause->isChecked())) {
        moveTo(m_last, m_span);
    }
    m_plot->setPlayhead(playhead);
}

void GraphPanel::refreshLegend()
{
    const TraceLog* log = m_director.log();
    std::vector<Seat> sources = log ? log->sources() : std::vector<Seat>();
    const size_t others =
        std::erase_if(sources, [this](Seat seat) { return !m_plot->hasLine(seat); });
    const auto putAt = [this](QToolButton& button, int place) {
        static_cast<QGridLayout*>(m_legend->layout())
            ->addWidget(&button, place / kLegendColumns, place % kLegendColumns);
    };
    m_rest->setVisible(others > 0);
    if (const QString text = QString("%1 others ").arg(others);
        others > 0 && m_rest->text() != text) {
        m_rest->setText(text);
        putAt(*m_rest, int(sources.size()));
    }
    for (Seat seat = NoSeat; seat < kMaxSeats; ++seat) {
        QToolButton& button = *m_legendButtons[seat + 1];
        const auto place = int(std::ranges::find(sources, seat) - sources.begin());
        button.setVisible(place < std::ssize(sources));
        if (!log || button.isHidden()) {
            continue;
        }
        const QString text = fontMetrics()
                                 .elidedText(toQt(nameOf(seat, log->roster())), Qt::ElideRight, 110)
                                 .replace('&', "&&");
        const QString state = text + QString::number(place) + colourOf(seat, log->roster()).name() +
                              (m_plot->isHidden(seat) ? "-" : "+");
        if (button.property("state") != state) {
            button.setProperty("state", state);
            button.setText(text);
            button.setIcon(
                swatchOf(colourOf(seat, log->roster()).darker(m_plot->isHidden(seat) ? 400 : 100)));
            putAt(button, place);
        }
    }
}

void GraphPanel::offerPins()
{
    QMenu& menu = *m_rest->menu();
    menu.clear();
    const TraceLog* log = m_director.log();
    if (!log) {
        return;
    }
    std::vector<Seat> players = log->sources();
    std::erase(players, NoSeat);
    const auto name = [log](Seat seat) { return toQt(nameOf(seat, log->roster())); };
    QCollator byName(QLocale::English); // the C locale's cannot put 9 before 10
    byName.setNumericMode(true);
    std::ranges::sort(players, byName, name);
    for (const Seat seat : players) {
        QAction* action =
            menu.addAction(name(seat).replace('&', "&&"), this, [this, seat](bool pinned) {
                m_plot->setPinned(seat, pinned);
                moveTo(m_last, m_span);
                refreshLegend();
            });
        action->setCheckable(true);
        action->setChecked(m_plot->isPinned(seat));
    }
}

void GraphPanel::refreshVerdict()
{
    if (!std::exchange(m_verdictIsStale, false)) {
        return;
    }
    const TraceLog* log = m_director.log();
    const std::optional<TickRange> all = log ? log->extent() : std::nullopt;
    const QColor quiet = palette().placeholderText().color();
    if (!all) {
        m_verdict->setText(
            colouredHtml("Join a match or open a recording to see its errors.", quiet));
        return;
    }
    QStringList lines;
    for (const Finding& finding :
         diagnose(*log, m_pause->isChecked() ? range()
                                             : TickRange{all->last - kVerdictTicks, all->last})) {
        lines << colouredHtml("● ", colourOf(finding.seat, log->roster())) +
                     toQt(finding.text).toHtmlEscaped();
    }
    if (lines.isEmpty()) {
        lines << colouredHtml("No fault found.", QColor(0x46e26b));
    }
    const Picture& picture = m_director.picture();
    if (picture.live && !picture.roster.inspectable) {
        lines << colouredHtml(
            "This room allows no inspection: only your own lines, and no field for a desync.",
            quiet);
    } else if (picture.live && log->sources().size() <= 2) {
        lines << colouredHtml(
            "Server bots have no link. Add bot clients under Links for more lines.", quiet);
    }
    const QString more =
        lines.size() > kVerdictLines
            ? colouredHtml(QString(" +%1 more").arg(lines.size() - kVerdictLines), quiet)
            : "";
    m_verdict->setText(lines.mid(0, kVerdictLines).join("<br>") + more);
    m_verdict->setToolTip("<p>" + lines.mid(0, kVerdictTipLines).join("<br>") + "</p>");
}

void GraphPanel::refreshReadout()
{
    const TraceLog* log = m_director.log();
    const std::optional<SeriesPlot::Spot> spot =
        log ? m_plot->spikeNear(m_hover, *log) : std::nullopt;
    if (!spot) {
        m_readout->setText(colouredHtml(
            "Click a spike to see why it happened. Drag to pan, scroll to zoom. ▼ is a respawn.",
            palette().placeholderText().color()));
        return;
    }
    QString text = QString("%1, tick %2").arg(formatTick(spot->tick)).arg(spot->tick.count);
    if (const Correction* cause = log->correctionBehind(spot->seat, spot->series, spot->tick)) {
        text += " · " + colouredHtml(toQt(describe(*cause, log->roster())),
                                     colourOf(spot->seat, log->roster()));
    }
    text += "<br>";
    std::vector<Seat> sources = log->sources();
    std::erase_if(sources, [this](Seat seat) { return !m_plot->hasLine(seat); });
    if (!m_plot->hasLine(spot->seat)) {
        text += colouredHtml(toQt(nameOf(spot->seat, log->roster())) + " ",
                             colourOf(spot->seat, log->roster()));
        sources.insert(sources.begin(), spot->seat);
    }
    for (const Seat seat : sources) {
        for (const Sample& sample :
             log->samplesOf(seat, {spot->tick - 1, spot->tick + 1}) | std::views::take(1)) {
            if (const std::optional<float> value =
                    m_plot->isHidden(seat) ? std::nullopt : sample.get(spot->series)) {
                text +=
                    colouredHtml("● " + formatValue(spot->series, *value).replace(' ', QChar::Nbsp),
                                 colourOf(seat, log->roster()))
                        .replace("● ", "●&nbsp;") +
                    " &nbsp; ";
            }
        }
    }
    m_readout->setText(text);
    emit seriesHovered(spot->series);
}

void GraphPanel::pick(QPoint pixel)
{
    const TraceLog* log = m_director.log();
    const std::optional<SeriesPlot::Spot> spot =
        log ? m_plot->spikeNear(pixel, *log) : std::nullopt;
    if (!spot) {
        return;
    }
    if (const Correction* correction =
            log->correctionBehind(spot->seat, spot->series, spot->tick)) {
        m_director.examine(*correction);
    } else {
        m_director.goTo(spot->tick, spot->seat);
    }
}

void GraphPanel::exportCsv(const QString& path) const
{
    const TraceLog* log = m_director.log();
    writeFile(path, toCsv(log ? *log : TraceLog(std::nullopt)));
}

void GraphPanel::exportPng(const QString& path)
{
    m_stale = true;
    refresh();
    refreshLegend();
    refreshVerdict();
    layout()->activate();
    QBuffer png;
    grab(m_verdict->geometry() | m_plot->geometry()).save(&png, "PNG");
    writeFile(path, png.data());
}

} // namespace kb
