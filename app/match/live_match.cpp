#include "app/match/live_match.h"

#include "bots/bot.h"
#include "shell/steady_clock.h"
#include "shell/text.h"
#include "trace/causes.h"

#include <QRandomGenerator>

namespace kb {
namespace {

// While the window is not drawing, nothing piles up without bound.
constexpr size_t kMostWaitingEvents = 256;
constexpr size_t kMostWaitingMeasurements = 16384;

QUrl withPath(QUrl address, const QString& path)
{
    address.setPath(path);
    return address;
}

Standing standingOf(Player& player)
{
    return player.client().standing();
}

} // namespace

void LiveMatch::Inbox::onSeated(const std::shared_ptr<const Arena>& /*arena*/, Seat seat)
{
    own = seat;
    events.clear(); // they may name pads of another arena
    lap.clear();
}

void LiveMatch::Inbox::onChat(const Chat& line, const Roster& roster)
{
    if (chat.size() < kMostWaitingEvents) {
        chat.push_back({line.seat, line.seat == NoSeat ? "" : toQt(nameOf(line.seat, roster)),
                        toQt(oneLine(line.text))});
    }
}

// Ticks that were slept through held the input before them.
void LiveMatch::Inbox::onTick(const World& predicted, const Frame& /*frame*/)
{
    const int32_t passed = predicted.tick - std::exchange(lapEnd, predicted.tick);
    if (lap.empty() || passed < 1 || passed > kTickRate / 4 ||
        predicted.round.phase == Phase::Countdown) {
        lap.clear();
    } else {
        lap.insert(lap.end(), passed - 1, Kart(lap.back()));
    }
    lap.push_back(predicted.karts[own]);
    lap.erase(lap.begin(), lap.end() - std::min<std::ptrdiff_t>(std::ssize(lap), kLapTicks));
}

void LiveMatch::Inbox::onEvent(const Event& event)
{
    if (events.size() < kMostWaitingEvents) {
        events.push_back(event);
    }
}

void LiveMatch::Inbox::onApplied(const AppliedTick& applied)
{
    for (const Command& command : applied.commands) {
        if (command.kind == Command::Kind::BulletHit && rewoundHits.size() < kMostWaitingEvents) {
            rewoundHits.push_back(command);
        }
    }
}

void LiveMatch::Inbox::onState(const State& state)
{
    lastState = steadyNow();
    firstState = firstState.value_or(lastState);
    ++bits.snapshots;
    bits.fullSnapshots += int(state.bits.full);
    if (bits.snapshots > kHistoryTicks) {
        bits = {};
    }
    for (const auto part :
         {&StateBits::header, &StateBits::projectiles, &StateBits::pickups, &StateBits::events}) {
        bits.sum.*part += state.bits.*part;
    }
    std::ranges::transform(bits.sum.karts, state.bits.karts, bits.sum.karts.begin(), std::plus());
}

void LiveMatch::Inbox::onMeasurements(const Measurements& more)
{
    measurements.append(more, kMostWaitingMeasurements);
}

LiveMatch::LiveMatch(QUrl address, const PlayerSetup& setup, const std::shared_ptr<Driver>& driver)
    : m_password(setup.request.password),
      m_address(std::move(address)),
      m_player(m_network.add(m_address, setup, driver, {&m_inbox, &m_recorder}))
{}

void LiveMatch::update(Picture& picture)
{
    Measurements measurements;
    m_player.with([&](Player& player) {
        const Time now = steadyNow();
        const Client& client = player.client();
        picture.elapsed = now - std::exchange(m_lastUpdate, now).value_or(now);
        picture.live = true;
        picture.showroom = false;
        picture.chat = std::exchange(m_inbox.chat, {});
        picture.standing = client.standing();
        picture.roster = client.roster();
        picture.events = std::exchange(m_inbox.events, {});
        picture.rewoundHits = std::exchange(m_inbox.rewoundHits, {});
        picture.examined.reset();
        measurements = std::exchange(m_inbox.measurements, {});

        const Replica* replica = client.replica();
        picture.arena = replica ? replica->arena() : nullptr;
        if (replica) {
            replica->draw(now, picture.frame);
            picture.confirmed = replica->confirmed();
            picture.predicted = replica->predicted().karts;
            picture.tuning = replica->tunings().at(replica->predicted().tick);
            picture.own = picture.followed = replica->seat();
            picture.setCountdown(replica->predicted().round);
            picture.roundTrip = replica->roundTrip();
        }
    });
    m_log.noteRoster(picture.roster);
    m_log.add(measurements);
}

Standing LiveMatch::standing()
{
    return m_player.with(standingOf);
}

bool LiveMatch::isHost()
{
    return m_player.with(
        [&](Player& player) { return player.client().roster().host == m_inbox.own; });
}

int LiveMatch::countOtherPlayers()
{
    const auto humanCount = m_player.with([](Player& player) {
        return std::ranges::count_if(
            player.client().roster().seats,
            [](const Roster::Entry& entry) { return entry.driver >= Roster::Driver::Person; });
    });
    return std::max(int(humanCount - std::ssize(m_botClients)) - 1, 0);
}

QUrl LiveMatch::roomAddress()
{
    const std::string code = standing().roomCode;
    return code.empty() ? QUrl() : withPath(m_address, "/room/" + toQt(code));
}

BitsTally LiveMatch::takeBits()
{
    return m_player.with([&](Player&) { return std::exchange(m_inbox.bits, {}); });
}

Tally LiveMatch::tally()
{
    return m_player.with([](Player& player) { return player.client().tally(); });
}

Report LiveMatch::report()
{
    return m_player.with([&](Player& player) {
        const std::vector<Roster::Entry>& seats = player.client().roster().seats;
        const auto karts = std::ssize(seats) - std::ranges::count(seats, Roster::Driver::Nobody,
                                                                  &Roster::Entry::driver);
        const Time played = m_inbox.lastState - m_inbox.firstState.value_or(m_inbox.lastState);
        return reportOf(player.client().tally(), played.count(), int(karts));
    });
}

std::optional<Bytes> LiveMatch::recording()
{
    return m_player.with([&](Player&) {
        return m_recorder.isEmpty() ? std::nullopt : std::optional(m_recorder.file());
    });
}

std::optional<LiveMatch::RoomTuning> LiveMatch::roomTuning()
{
    return m_player.with([](Player& player) -> std::optional<RoomTuning> {
        const Client& client = player.client();
        const Replica* replica = client.replica();
        if (!replica) {
            return std::nullopt;
        }
        return RoomTuning{replica->tunings().newest(), client.roster().host == replica->seat()};
    });
}

void LiveMatch::requestTuning(const Tuning& tuning)
{
    m_player.with([&](Player& player) { player.client().requestTuning(tuning); });
    m_player.wake();
}

void LiveMatch::ask(const ClientMessage& message)
{
    m_player.with([&](Player& player) { player.client().ask(message); });
}

void LiveMatch::follow(Seat seat)
{
    m_player.with([&](Player& player) { player.client().follow(seat); });
}

Lap LiveMatch::lastLap()
{
    return m_player.with([&](Player&) { return Lap(m_inbox.lap.begin(), m_inbox.lap.end()); });
}

void LiveMatch::apply(const ClientSettings& settings)
{
    m_player.with([&](Player& player) { player.client().settings() = settings; });
}

void LiveMatch::setLink(const LinkProfile& link)
{
    m_player.with([&](Player& player) { player.link().setProfile(link); });
}

void LiveMatch::noteFrameTime(Time time)
{
    m_player.with([&](Player& player) { player.client().noteFrameTime(time); });
}

void LiveMatch::addBotClient(const QString& name, const LinkProfile& link)
{
    const uint32_t seed = QRandomGenerator::global()->generate();
    m_botClients.push_back(&m_network.add(
        roomAddress(),
        {{.name = name.toStdString(), .password = m_password, .arenaCache = m_botArenaCache},
         {},
         link,
         seed},
        std::make_shared<Bot>(seed)));
}

void LiveMatch::removeBotClient(size_t index)
{
    m_network.remove(*m_botClients.at(index));
    m_botClients.erase(m_botClients.begin() + std::ptrdiff_t(index));
}

std::vector<LiveMatch::BotClient> LiveMatch::botClients()
{
    std::vector<BotClient> bots;
    bots.reserve(m_botClients.size());
    for (OnlinePlayer* bot : m_botClients) {
        bots.push_back(bot->with([](Player& player) {
            const Client& client = player.client();
            return BotClient{
                client.replica() ? toQt(nameOf(client.replica()->seat(), client.roster())) : "Bot",
                client.standing()};
        }));
    }
    return bots;
}

} // namespace kb
