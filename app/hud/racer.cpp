#include "app/hud/racer.h"

#include "app/hud/assign.h"
#include "app/hud/icons.h"

namespace kb {
namespace {

constexpr float kTagHeight = 0.85F; // above the hull's centre

QString badgeOf(Seat seat, const Roster::Entry& entry, const Round& round)
{
    for (const Team team : {FirstTeam, SecondTeam}) {
        if (round.sides[team].flagCarrier == seat) {
            return iconOf(team, true);
        }
    }
    return entry.ready ? "image://art/icon/ready" : "";
}

} // namespace

const char* ownScoreOf(Mode mode)
{
    return mode == Mode::LastKart ? "LIVES" : mode == Mode::CaptureTheFlag ? "FLAGS" : nullptr;
}

double healthShareOf(const Kart& kart, const Tuning& tuning)
{
    return kart.onTrack() ? std::min(double(kart.health) / tuning["rules.health"], 1.0) : 0;
}

void Racer::show(Seat seat, const Row& row, bool tagged, const Picture& picture, const Lens& lens)
{
    const auto& [scores, placing, label, isHighlighted] = row;
    const int rank = placing.rank;
    const bool visible = rank >= 0 && picture.frame.karts[seat].visible();
    const Pose pose = visible ? picture.frame.karts[seat].pose : Pose{};
    m_marker.show(visible ? std::optional(pose.position + kUp * kTagHeight) : std::nullopt,
                  seat == picture.followed ? pose.heading : 0,
                  tagged ? Marker::Sight::WhenSeen : Marker::Sight::Never, picture, lens);
    if (rank < 0 && m_rank < 0) {
        return;
    }

    const Round& round = picture.confirmed.round;
    const Kart kart = rank < 0 ? Kart{} : picture.confirmed.karts[seat];
    const Roster::Entry entry =
        size_t(seat) < picture.roster.seats.size() ? picture.roster.seats[seat] : Roster::Entry{};
    const bool hasLeft = kart.result.isVacated != 0 && picture.nameOf(seat) != label.name;
    const char* note = hasLeft                                   ? "left"
                       : label.isBot                             ? "bot"
                       : entry.driver == Roster::Driver::Dropped ? "away"
                                                                 : "";
    const bool ownScore = ownScoreOf(round.mode) != nullptr;
    if (assignAll(std::tie(m_name, m_note, m_colour, m_emblem, m_badge, m_own, m_followed, m_out,
                           m_rank, m_place, m_line, m_score, m_second, m_health),
                  {label.name, note, label.colour, iconOf(scores.team),
                   hasLeft ? QString() : badgeOf(seat, entry, round), isHighlighted,
                   seat == picture.followed, kart.state == KartState::Out, rank, placing.place,
                   placing.line, ownScore ? std::max(scores.score, 0) : scores.kills,
                   ownScore ? scores.kills : scores.deaths, healthShareOf(kart, picture.tuning)})) {
        emit changed();
    }
}

} // namespace kb
