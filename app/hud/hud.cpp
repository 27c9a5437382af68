#include "app/hud/hud.h"

#include "app/hud/assign.h"
#include "app/hud/icons.h"
#include "app/input/controls.h"
#include "app/view/kart_rig.h"
#include "sim/projectiles.h"
#include "sim/rules.h"

namespace kb {
namespace {

constexpr float kAimDistance = 30;
constexpr float kFlagHeight = 4.2F;
constexpr size_t kMostTagsInACrowd = 7;
constexpr int kCountedFrames = 100;
constexpr Time kPingInterval{0.5};
constexpr Time kHitMarkerTime{0.28};
constexpr Time kHurtTime{0.9};
constexpr Time kGoTime{0.8};

QString formatMinutesAndSeconds(int32_t ticks)
{
    const int seconds = wholeSecondsIn(ticks);
    return QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
}

QString clockOf(const Picture& picture)
{
    const Round& round = picture.confirmed.round;
    if (round.phase != Phase::WarmUp) {
        return formatMinutesAndSeconds(
            *ticksLeft(round.phase == Phase::Fighting ? round : Round{}, picture.tuning));
    }
    const std::optional<Tick>& deadline = picture.roster.warmUpDeadline;
    return deadline ? "Starts in " +
                          formatMinutesAndSeconds(std::max(*deadline - picture.confirmed.tick, 0))
                    : "Warm-up";
}

// The nearest karts in view. A name over each of a crowd would hide the arena.
SeatSet taggedKarts(const Picture& picture, const Lens& lens)
{
    std::vector<std::pair<float, Seat>> inView;
    for (Seat seat{}; seat < Seat(picture.frame.karts.size()); ++seat) {
        const DrawnKart& kart = picture.frame.karts[seat];
        const auto place = lens.viewpoint.project(kart.pose.position, lens.aspect);
        if (kart.visible() && seat != picture.followed && place &&
            std::abs(place->x() - 0.5) < 0.6) {
            inView.emplace_back(distance(kart.pose.position, lens.viewpoint.eye), seat);
        }
    }
    std::ranges::sort(inView);
    inView.resize(std::min(inView.size(),
                           hasManyKarts(picture.confirmed) ? kMostTagsInACrowd : inView.size()));
    SeatSet tagged;
    for (const auto& [away, seat] : inView) {
        tagged.add(seat);
    }
    return tagged;
}

} // namespace

QVariantList Hud::racers()
{
    QVariantList list;
    for (Racer& racer : m_racers) {
        list << QVariant::fromValue(&racer);
    }
    return list;
}

void Hud::takeEvents(const Picture& picture, const Hints& hints)
{
    m_hitMarker = std::max(m_hitMarker - picture.elapsed / kHitMarkerTime, 0.0);
    m_hurtFlash = std::max(m_hurtFlash - picture.elapsed / kHurtTime, 0.0);
    for (const Event& event : picture.events) {
        if (event.kind == Event::Kind::Hit && event.amount > 0 && event.seat != NoSeat &&
            event.other != NoSeat) {
            m_hitMarker = event.seat == picture.followed ? 1 : m_hitMarker;
            if (event.other == picture.followed) {
                // A mine's owner may be anywhere, so it points at the kart's own place.
                m_hurtFlash = 1;
                m_hurtFrom =
                    picture.frame.karts[event.weapon == Weapon::Mine ? event.other : event.seat]
                        .pose.position;
            }
        } else if (event.kind == Event::Kind::Elimination && event.other == picture.followed) {
            m_wreck = event;
        }
        if (const std::optional<TickerLine::Words> words = newsOf(event, picture)) {
            m_news.add(*words);
        }
    }
    for (const ChatLine& line : picture.chat) {
        m_chat.add({line.name,
                    colourOf(line.seat, picture.roster).lighter(125),
                    {},
                    line.text,
                    line.seat == NoSeat ? QColor(0xffe08a) : QColor(Qt::white)});
    }
    if (picture.showroom) {
        m_news.clear();
        m_chat.clear();
    }
    m_news.show(picture.elapsed);
    m_chat.show(picture.elapsed, hints.chatting);
}

void Hud::showRacers(const Picture& picture, const Lens& lens)
{
    if (m_racers.size() < picture.confirmed.karts.size()) {
        m_racers.resize(picture.confirmed.karts.size());
        emit racersChanged();
    }
    m_labels.update(picture);
    const Seat highlighted = m_labels.findHighlightedSlot(picture);
    const Scoreboard scores = buildScoreboard(picture.confirmed);
    const std::array placings = placingsOf(picture.confirmed, highlighted);
    const SeatSet tagged = taggedKarts(picture, lens);
    for (Seat seat{}; seat < Seat(m_racers.size()); ++seat) {
        m_racers[seat].show(seat,
                            {scores[seat], placings[seat], m_labels[seat], seat == highlighted},
                            tagged.has(seat), picture, lens);
    }
    if (assignAll(std::tie(m_racerCount, m_shortLines),
                  {std::ranges::max(placings, {}, &Placing::rank).rank + 1,
                   std::ranges::max(placings, {}, &Placing::line).line + 1})) {
        emit boardChanged();
    }
}

void Hud::showRound(const Picture& picture, const Hints& hints)
{
    // A figure that changed every frame could not be read.
    m_sincePing += picture.elapsed;
    int ping = picture.roundTrip ? m_ping : -1;
    if (picture.roundTrip && (ping < 0 || m_sincePing > kPingInterval)) {
        m_sincePing = {};
        ping = rounded(toMilliseconds(*picture.roundTrip));
    }
    m_sinceCount = picture.countdown > 0 ? Time{} : m_sinceCount + picture.elapsed;
    const QString count = picture.countdown > 0    ? QString::number(picture.countdown)
                          : m_sinceCount < kGoTime ? "GO!"
                                                   : "";

    const Round& round = picture.confirmed.round;
    const char* ownScore = ownScoreOf(round.mode);
    const Banner banner = bannerOf(picture, m_labels, m_wreck);
    const QString resetText =
        m_resetPrompt.updateText(picture, hints.controls.value(int(Control::Reset)));
    if (assignAll(std::tie(m_headings, m_teams, m_firstScore, m_secondScore, m_clock, m_results,
                           m_count, m_ping, m_headline, m_headlineColour, m_detail, m_advice),
                  {ownScore ? QStringList{ownScore, "KOs"} : QStringList{"KOs", "OUT"},
                   rulesOf(round.mode).hasTeams, round.sides[FirstTeam].score,
                   round.sides[SecondTeam].score, clockOf(picture), round.phase == Phase::Results,
                   count, ping, banner.headline, banner.colour, banner.detail,
                   resetText.isEmpty() ? adviceOf(picture, hints) : resetText})) {
        emit roundChanged();
    }
}

void Hud::showKart(const Picture& picture, const Lens& lens)
{
    const DrawnKart* drawn = picture.followedKart();
    const Kart kart = drawn ? picture.confirmed.karts[picture.followed] : Kart{};
    const std::optional<Vec3> missile = picture.nearestMissile();
    if (assignAll(std::tie(m_driving, m_health, m_healthShare, m_itemsAreOn, m_itemIcon, m_itemName,
                           m_hunted),
                  {kart.onTrack(), kart.health, healthShareOf(kart, picture.tuning),
                   picture.confirmed.round.items != 0, iconOf(kart.item),
                   nameOf(kart.item) + (kart.ammo > 1 ? QString(" × %1").arg(kart.ammo) : ""),
                   missile.has_value()})) {
        emit kartChanged();
    }
    if (drawn) {
        const Body body = bodyOf(drawn->pose);
        const Vec3 far =
            body.position + castWheelRays(body, *picture.arena).along(body.forward) * kAimDistance;
        m_aim = lens.viewpoint.project(far - kUp * (kRideHeight - kMuzzle.y), lens.aspect)
                    .value_or(QPointF(-1, -1));
        m_hurtBearing = lens.bearingOf(m_hurtFrom, body.position);
        m_missileBearing = lens.bearingOf(missile.value_or(far), body.position);
    }
    emit moved();
}

void Hud::showMarkers(const Picture& picture, const Lens& lens)
{
    const Round& round = picture.confirmed.round;
    for (const Team team : {FirstTeam, SecondTeam}) {
        const bool carriedHere =
            picture.followed != NoSeat && round.sides[team].flagCarrier == picture.followed;
        m_flags[team].show(round.mode == Mode::CaptureTheFlag
                               ? std::optional(picture.flagPlace(team) + kUp * kFlagHeight)
                               : std::nullopt,
                           0, carriedHere ? Marker::Sight::Never : Marker::Sight::Always, picture,
                           lens);
    }

    // The lock is decided in the predicted present, where the missile will be launched.
    Seat target = NoSeat;
    if (picture.showsOwnKart() && !picture.predicted.empty() &&
        picture.confirmed.karts[picture.own].item == Item::Missile) {
        target = missileTargetOf({.karts = picture.predicted}, picture.own, *picture.arena,
                                 picture.tuning);
    }
    m_lock.show(target == NoSeat
                    ? std::nullopt
                    : std::optional(picture.frame.karts[target].pose.position - kUp * 0.3F),
                0, Marker::Sight::WhenSeen, picture, lens);
}

void Hud::show(const Picture& picture, const Hints& hints, const Lens& lens)
{
    if (!picture.showroom && std::exchange(m_arena, picture.arena) != picture.arena) {
        m_map = "image://art/map/" + QString::number(++m_mapsMade);
        emit mapChanged();
    }
    if (assignAll(std::tie(m_controls, m_menuKey, m_showsCard),
                  {hints.controls, hints.menu, hints.showsCard})) {
        emit hintsChanged();
    }

    m_frame = std::min(m_frame + 1, kCountedFrames);

    showRacers(picture, lens);
    takeEvents(picture, hints);
    showRound(picture, hints);
    showKart(picture, lens);
    showMarkers(picture, lens);
}

} // namespace kb
