#include "app/workbench/ghost_panel.h"

#include "app/panels/widgets.h"
#include "app/workbench/curve_plots.h"

namespace kb {
namespace {

enum Chart : uint8_t { Path, Speed };

void plotLap(CurvePlots& plots, int slot, const Lap& lap)
{
    std::vector<Trial::Point> path;
    std::vector<Trial::Point> speed;
    for (size_t tick = 0; tick < lap.size(); ++tick) {
        const Kart& kart = lap[tick];
        const bool joined = kart.onTrack() && kart.life == lap[tick > 0 ? tick - 1 : 0].life;
        path.push_back({kart.position().x, joined ? -kart.position().z : NAN});
        speed.push_back({float(tick) * kTickSeconds, length(kart.motion.velocity.vector())});
    }
    plots.setCurve(Path, slot, path);
    plots.setCurve(Speed, slot, speed);
}

} // namespace

GhostPanel::GhostPanel(Director& director, OverlayChoice& overlays)
    : m_director(director),
      m_laps(overlays.laps),
      m_plots(new CurvePlots),
      m_summary(makeNote())
{
    m_plots->addChart("Path, from above: m", true);
    m_plots->addChart("Speed: m/s by s", false);
    m_summary->setObjectName("ghostSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setFixedWidth(260);
    auto* send = new QPushButton("Replay my last 20 s (F5)");
    auto* remove = new QPushButton("Clear");
    auto* layout = new QGridLayout(this);
    layout->addWidget(send, 0, 0);
    layout->addWidget(remove, 0, 1);
    layout->addWidget(m_summary, 1, 0, 1, 2);
    layout->addWidget(m_plots, 0, 2, 2, 1);
    layout->setColumnStretch(2, 1);

    connect(send, &QPushButton::clicked, this, &GhostPanel::capture);
    connect(remove, &QPushButton::clicked, this, &GhostPanel::clear);
    connect(&director.tuning(), &TuningModel::changed, this, &GhostPanel::replay);
    connect(&director, &Director::pictured, this, [this] {
        if (m_arena && m_arena != m_director.picture().arena) {
            clear();
        }
    });
    clear();
}

void GhostPanel::clear()
{
    m_arena.reset();
    m_laps = {};
    m_summary->setText("Drive, then press F5. The same keys are pressed again under the other "
                       "preset, and both paths are drawn in the arena.");
    for (int slot = 0; slot < TuningModel::kSlots; ++slot) {
        plotLap(*m_plots, slot, {});
    }
    m_plots->redraw();
}

void GhostPanel::capture()
{
    Lap lap = m_director.live() ? m_director.live()->lastLap() : Lap();
    if (lap.empty() || !m_director.picture().live) {
        clear();
        return;
    }
    const int driven = m_director.tuning().active();
    m_arena = m_director.picture().arena;
    m_ghostSlot = 1 - driven;
    m_laps[driven] = std::move(lap);
    m_replayedWith.reset();
    plotLap(*m_plots, driven, m_laps[driven]);
    replay();
}

void GhostPanel::replay()
{
    const Tuning& tuning = m_director.tuning().valuesOf(m_ghostSlot);
    if (!m_arena || std::exchange(m_replayedWith, tuning) == tuning) {
        return;
    }
    const Lap& driven = m_laps[1 - m_ghostSlot];
    const Lap& ghost = m_laps[m_ghostSlot] = replayLap(driven, *m_arena, tuning);
    const auto apart = std::ranges::mismatch(driven, ghost, [](const Kart& a, const Kart& b) {
                           return distance(a.position(), b.position()) < 1;
                       }).in1;
    const auto seconds = [](auto ticks) {
        return QLocale().toString(double(ticks) / kTickRate, 'f', 1);
    };
    m_summary->setText(
        QString("You drove %1 s under %2. The ghost has %3, and follows its sliders. ")
            .arg(seconds(driven.size()), TuningModel::letterOf(1 - m_ghostSlot),
                 TuningModel::letterOf(m_ghostSlot)) +
        (apart == driven.end()
             ? "It stays within 1 m."
             : QString("It is 1 m off after %1 s, and ends %2 m away.")
                   .arg(seconds(apart - driven.begin()))
                   .arg(rounded(distance(driven.back().position(), ghost.back().position())))));
    plotLap(*m_plots, m_ghostSlot, ghost);
    m_plots->redraw();
}

} // namespace kb
