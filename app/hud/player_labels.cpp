#include "app/hud/player_labels.h"

#include <utility>

namespace kb {
namespace {

// A longer gap between frames is a seek in a recording, or another match.
constexpr int32_t kMaxFrameGapTicks = 30 * kTickRate;
constexpr QRgb kUnknownPlayerColour = 0x9aa3c4;

bool hasKartInRoster(const Roster& roster, Seat slot)
{
    return size_t(slot) < roster.seats.size() && roster.seats[slot].hasKart();
}

PlayerLabel readLabel(const Picture& picture, Seat slot)
{
    return {picture.nameOf(slot), picture.kartColour(slot),
            hasKartInRoster(picture.roster, slot) &&
                picture.roster.seats[slot].driver == Roster::Driver::Bot,
            picture.live && slot == picture.own};
}

} // namespace

void PlayerLabels::update(const Picture& picture)
{
    const World& world = picture.confirmed;
    const std::optional<Tick> lastTick = std::exchange(m_lastTick, world.tick);
    if (picture.showroom || !lastTick || std::abs(world.tick - *lastTick) > kMaxFrameGapTicks) {
        m_labels = {};
    }
    for (Seat slot{}; slot < world.endSeat() && !picture.showroom; ++slot) {
        const Kart& kart = world.karts[slot];
        PlayerLabel& label = m_labels[slot];
        if (!hasStoredResult(world.round)) {
            // The roster can report a leaver a few ticks before the world does.
            if (kart.state == KartState::Empty) {
                label = {};
            } else if (label.name.isEmpty() || hasKartInRoster(picture.roster, slot)) {
                label = readLabel(picture, slot);
            }
        } else if (label.name.isEmpty() && kart.result.isVacated != 0) {
            label = {"Former player", QColor(kUnknownPlayerColour)};
        } else if (label.name.isEmpty() && kart.result.rank > 0 &&
                   hasKartInRoster(picture.roster, slot)) {
            label = readLabel(picture, slot);
        }
    }
}

Seat PlayerLabels::findHighlightedSlot(const Picture& picture) const
{
    if (!picture.live) {
        return picture.followed;
    }
    if (picture.own != NoSeat && m_labels[picture.own].isOwn) {
        return picture.own;
    }
    return picture.confirmed.round.phase == Phase::Results ? NoSeat : picture.followed;
}

} // namespace kb
