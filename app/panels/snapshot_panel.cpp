#include "app/panels/snapshot_panel.h"

#include "app/panels/widgets.h"
#include "trace/causes.h"

#include <QPainter>

namespace kb {
namespace {

constexpr int kMargin = 10;
constexpr int kListedOfACrowd = 5;

} // namespace

SnapshotPanel::SnapshotPanel(Director& director) : m_director(director)
{
    refreshWhileVisible(this, std::chrono::seconds(1), &SnapshotPanel::refresh);
}

QSize SnapshotPanel::minimumSizeHint() const
{
    return {240, 2 * kMargin + (int(m_parts.size()) + 1) * (fontMetrics().height() + 2)};
}

void SnapshotPanel::refresh()
{
    LiveMatch* live = m_director.live();
    const BitsTally tally = live ? live->takeBits() : BitsTally{};
    const size_t partsBefore = m_parts.size();
    m_parts.clear();
    m_heading = !live                  ? "Only a live match has snapshots."
                : tally.snapshots == 0 ? "No snapshots are arriving."
                                       : "Peers send each other no snapshots.";
    if (tally.sum.header > 0) {
        double total = 0;
        const auto add = [&](const QString& name, Seat seat, int bits) {
            m_parts.push_back({name, colourOf(seat, m_director.picture().roster),
                               double(bits) / tally.snapshots});
            total += m_parts.back().bits;
        };
        add("Header", NoSeat, tally.sum.header);
        const Roster& roster = m_director.picture().roster;
        for (Seat seat{}; seat < Seat(roster.seats.size()); ++seat) {
            if (roster.seats[seat].hasKart()) {
                add(toQt(nameOf(seat, roster)), seat, tally.sum.karts[seat]);
            } else {
                m_parts.front().bits += double(tally.sum.karts[seat]) / tally.snapshots;
                total += double(tally.sum.karts[seat]) / tally.snapshots;
            }
        }
        foldCrowd();
        add("Projectiles", NoSeat, tally.sum.projectiles);
        add("Pickups", NoSeat, tally.sum.pickups);
        add("Events", NoSeat, tally.sum.events);
        m_heading = QString("%1 bits each; %2 of %3 full")
                        .arg(std::lround(total))
                        .arg(tally.fullSnapshots)
                        .arg(tally.snapshots);
    }
    if (m_parts.size() != partsBefore) {
        updateGeometry();
    }
    update();
}

// Of a crowd's karts, which follow the header, only the dearest keep their lines.
void SnapshotPanel::foldCrowd()
{
    const auto karts = m_parts.begin() + 1;
    if (m_parts.end() - karts <= kUsualMostKarts) {
        return;
    }
    std::ranges::stable_sort(karts, m_parts.end(), std::greater(), &Part::bits);
    const auto folded = karts + kListedOfACrowd;
    Part rest{QString("%1 more karts").arg(m_parts.end() - folded), colourOf(NoSeat, {}), 0};
    std::for_each(folded, m_parts.end(), [&](const Part& part) { rest.bits += part.bits; });
    m_parts.erase(folded, m_parts.end());
    m_parts.push_back(rest);
}

void SnapshotPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const int lineHeight = fontMetrics().height() + 2;
    const int nameWidth = fontMetrics().horizontalAdvance("Bot on awful 2 ");
    const int figureWidth = fontMetrics().horizontalAdvance(" 0000");
    QRect line(kMargin, kMargin, width() - 2 * kMargin, lineHeight);
    painter.drawText(line, Qt::AlignVCenter, m_heading);
    for (const Part& part : m_parts) {
        line.translate(0, lineHeight);
        const double share = part.bits / std::ranges::max(m_parts, {}, &Part::bits).bits;
        painter.drawText(line, Qt::AlignVCenter,
                         fontMetrics().elidedText(part.name, Qt::ElideRight, nameWidth - 4));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                         QString::number(std::lround(part.bits)));
        painter.fillRect(line.left() + nameWidth, line.top() + 3,
                         int(share * (line.width() - nameWidth - figureWidth)), lineHeight - 6,
                         part.colour);
    }
}

} // namespace kb
