#include "app/hud/words.h"

#include "app/hud/icons.h"
#include "app/hud/standings.h"
#include "app/input/controls.h"
#include "shell/text.h"
#include "sim/rules.h"

namespace kb {
namespace {

constexpr int32_t kGoalTicks = 3 * kTickRate;
constexpr float kNewsRange = 45; // metres

QString goalOf(const Picture& picture)
{
    const ModeRules& rules = rulesOf(picture.confirmed.round.mode);
    return toQt(rules.goal).arg(targetOf(picture.confirmed, picture.tuning));
}

Banner resultOf(const Picture& picture, const PlayerLabels& labels)
{
    const World& world = picture.confirmed;
    const Leader leader = leaderOf(world);
    const QString next =
        QString("Next round in %1")
            .arg(wholeSecondsIn(ticksLeft(world.round, picture.tuning).value_or(0)));
    const bool isForfeit = world.round.endReason == RoundEndReason::Forfeit;
    const QString manner = isForfeit ? " by forfeit" : "";
    if (leader.team != NoTeam) {
        const QString score = QString(", %1 to %2")
                                  .arg(world.round.sides[leader.team].score)
                                  .arg(world.round.sides[rivalOf(leader.team)].score);
        return {QString("%1 wins").arg(kTeams[leader.team].name) + (isForfeit ? manner : score),
                next, QColor(kTeams[leader.team].colour).lighter(120)};
    }
    if (leader.seat == NoSeat) {
        return {"A draw", next};
    }
    const PlayerLabel& winner = labels[leader.seat];
    return {winner.isOwn ? "You win" + manner + "!" : winner.name + " wins" + manner, next,
            winner.colour.lighter(125)};
}

Banner wreckOf(const Picture& picture, const Kart& kart, const std::optional<Event>& wreck)
{
    const bool known = wreck && wreck->other == picture.followed && wreck->serial == kart.life;
    const bool fell = known && wreck->weapon == Weapon::Fall;
    const QString headline =
        known && wreck->seat != NoSeat
            ? (fell ? "Pushed off by " : "Wrecked by ") + picture.nameOf(wreck->seat)
        : fell ? "Over the edge"
               : "Wrecked";
    return {headline,
            kart.state == KartState::Out
                ? "No lives left"
                : QString("Back in %1").arg(std::max(wholeSecondsIn(kart.stateTicks), 1))};
}

QString flagAdviceOf(const Picture& picture)
{
    const Team team = picture.confirmed.karts[picture.own].team;
    const auto& sides = picture.confirmed.round.sides;
    if (team == NoTeam ||
        (sides[team].flagIsHome() && sides[rivalOf(team)].flagCarrier != picture.own)) {
        return {};
    }
    return sides[team].flagIsHome()            ? "Bring their flag to yours"
           : sides[team].flagCarrier == NoSeat ? "Your flag is down: drive over it"
                                               : "They have your flag: wreck the carrier";
}

QString describeSpectating(const Picture& picture, const Hints& hints)
{
    QStringList parts;
    const std::vector<Roster::Entry>& entries = picture.roster.seats;
    if (size_t(picture.own) < entries.size() && entries[picture.own].queueRank > 0) {
        parts << QString("Number %1 in the queue for a kart").arg(entries[picture.own].queueRank);
    }
    if (picture.followed == NoSeat) {
        parts << "Watching";
    } else {
        parts << "Watching " + picture.nameOf(picture.followed)
              << QString("%1 and %2 to switch")
                     .arg(hints.controls[int(Control::Left)], hints.controls[int(Control::Right)]);
    }
    return parts.join("  ·  ");
}

// A crowd has a wreck or two every second, so only the viewer's own and those nearby are news.
bool concernsTheViewer(const Event& wreck, const Picture& picture)
{
    const auto placeOf = [&](Seat seat) { return picture.confirmed.karts[seat].position(); };
    return !hasManyKarts(picture.confirmed) || picture.followed == NoSeat ||
           wreck.seat == picture.followed ||
           distance(placeOf(wreck.other), placeOf(picture.followed)) < kNewsRange;
}

} // namespace

QString nameOf(Item item)
{
    constexpr std::array kNames{"",          "Repair", "Rockets", "Missile", "Mines",
                                "Shockwave", "Shield", "Boost",   ""};
    return kNames[size_t(item)];
}

Banner bannerOf(const Picture& picture, const PlayerLabels& labels,
                const std::optional<Event>& wreck)
{
    const Round& round = picture.confirmed.round;
    if (picture.standing.status == Status::Reconnecting) {
        return {"Connection lost", "Getting your seat back…"};
    }
    if (round.phase == Phase::Results) {
        return resultOf(picture, labels);
    }
    const Kart kart = picture.followedKart() || picture.followed == NoSeat
                          ? Kart{}
                          : picture.confirmed.karts[picture.followed];
    const bool waiting = kart.state == KartState::Waiting || kart.state == KartState::Out;
    if (waiting && kart.deaths > 0) {
        return wreckOf(picture, kart, wreck);
    }
    if (kart.state == KartState::Out) {
        return {"This round has begun", "You are in the next one"};
    }
    const bool opening =
        round.phase == Phase::Fighting && round.number == 0 && round.phaseTicks < kGoalTicks;
    if (waiting || opening || round.phase == Phase::Countdown) {
        return {toQt(rulesOf(round.mode).title), goalOf(picture)};
    }
    return {};
}

QString adviceOf(const Picture& picture, const Hints& hints)
{
    if (!picture.live || picture.confirmed.round.phase == Phase::Results) {
        return {};
    }
    if (picture.followed != picture.own) {
        return describeSpectating(picture, hints);
    }
    if (picture.confirmed.round.phase != Phase::WarmUp ||
        size_t(picture.own) >= picture.roster.seats.size()) {
        return flagAdviceOf(picture);
    }
    const auto waitedFor =
        std::ranges::count_if(picture.roster.seats, [](const Roster::Entry& each) {
            return each.driver == Roster::Driver::Person && !each.watching && !each.ready;
        });
    return picture.roster.seats[picture.own].ready
               ? QString("Ready  ·  waiting for %1 more").arg(waitedFor)
               : QString("%1 when you are ready  ·  %2 to invite and set up")
                     .arg(hints.ready, hints.menu);
}

std::optional<TickerLine::Words> newsOf(const Event& event, const Picture& picture)
{
    const auto colourOf = [&](Seat seat) { return picture.kartColour(seat).lighter(125); };
    const QString who = event.seat == NoSeat ? "" : picture.nameOf(event.seat);
    if (event.kind == Event::Kind::Elimination && event.other != NoSeat) {
        if (!concernsTheViewer(event, picture)) {
            return std::nullopt;
        }
        return {{who, colourOf(event.seat), iconOf(event.weapon), picture.nameOf(event.other),
                 colourOf(event.other)}};
    }
    if (event.kind < Event::Kind::FlagTaken || event.serial > SecondTeam) {
        return std::nullopt;
    }
    constexpr std::array kDeeds{"taken", "dropped", "back home", "captured!"};
    return {{who, colourOf(event.seat), iconOf(Team(event.serial), true),
             kDeeds[size_t(event.kind) - size_t(Event::Kind::FlagTaken)]}};
}

} // namespace kb
