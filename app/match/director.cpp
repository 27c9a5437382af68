#include "app/match/director.h"

#include "bots/bot.h"
#include "net/room/names.h"
#include "shell/steady_clock.h"
#include "shell/text.h"
#include "tuning/input_error.h"

#include <QApplication>
#include <QFileInfo>
#include <QLineEdit>
#include <QRandomGenerator>

namespace kb {
namespace {

constexpr std::array<const char*, 4> kEndReasons{"quit", "match_ended", "unreachable", "refused"};

// A server that has still not answered was not reached.
EndReason endReasonOf(const Standing& standing)
{
    return standing.status == Status::Connecting ? EndReason::Unreachable : standing.endReason;
}

Report joined(Report match, const FrameMeter& frames, EndReason reason)
{
    std::ranges::move(frames.report(), std::back_inserter(match));
    match.push_back({"end_reason", kEndReasons[size_t(reason)]});
    return match;
}

} // namespace

Director::Director(ArenaView& view, Settings& preferences, PlayOptions options)
    : m_view(view),
      m_preferences(preferences),
      m_options(std::move(options)),
      m_settings{.view = m_options.match.view,
                 .local = m_options.match.tuning,
                 .skew = m_options.skew,
                 .transport = m_options.match.transport},
      m_cockpit(preferences),
      m_showroom{m_options.match.arena, m_options.match.arenaSource},
      m_arenaFile(m_options.match.arenaSource, *m_options.match.arena),
      m_lastReport(joined(reportOf({}, 0, 0), m_frames, EndReason::Quit))
{
    connect(&view, &ArenaView::pictureWanted, this, &Director::drawPicture);
    connect(&view, &ArenaView::frameDrawn, this, [this](Time took) {
        if (m_live && !m_picture.showroom) {
            m_live->noteFrameTime(took);
            m_frames.note(took);
        }
    });
    connect(&m_tuning, &TuningModel::changed, this, &Director::applyTuning);
    if (const QString& preset = m_options.match.tuningSource;
        builtInPresets().contains(preset) || QFileInfo(preset).isFile()) {
        m_tuning.slot(0).open(preset);
    } else {
        m_tuning.slot(0).edit(m_options.match.tuning, "the preset"); // a pipe cannot be read again
    }
    connect(&m_arenaFile, &ArenaFile::reloaded, this, &Director::takeEditedArena);
    connect(&m_arenaFile, &ArenaFile::failed, this,
            [this](const QString& why) { emit noticed(why, true); });
    connect(&view.menus(), &Menus::clicked, this, [this] { m_feedback.click(); });
    connect(&view.menus(), &Menus::pageChanged, this, [this] {
        m_cockpit.route(m_view.menus().page(), m_picture);
        if (m_view.menus().current() && !qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
            m_view.takeKeys();
        }
    });
    connect(this, &Director::noticed, this,
            [this](const QString& text) { m_notices = {{.text = text}}; });
    m_slotSaveTimer.callOnTimeout(this, &Director::saveSlot);
    showTitle();
}

Director::~Director()
{
    closeSavedSlot();
}

void Director::applyTuning()
{
    changeSettings([this](ClientSettings& settings) { settings.local = m_tuning.values(); });
    const Tuning room = m_tuning.values().withLocalsOf({});
    if (std::exchange(m_roomTuning, room) != room && m_live && m_tuning.roomIsOurs()) {
        m_live->requestTuning(room);
    }
}

void Director::takeEditedArena(const std::shared_ptr<const Arena>& edited)
{
    const bool differs = std::exchange(m_options.match.arena, edited)->source != edited->source;
    m_showroom.arena = edited;
    if (differs && m_live && m_picture.live && m_arenaFile.hasHeld(*m_picture.arena)) {
        m_live->ask(EditedArena{edited->source});
    }
    emit noticed("Reloaded " + toQt(edited->name) + ".", false);
}

void Director::showTitle(const QString& message)
{
    m_tuning.leaveRoom();
    m_slotOffer = m_slotStore.findOrphan(m_preferences.get().name);
    m_view.menus().show(Menus::Title, message);
    emit sourceChanged();
}

// Alone there is nobody to beat, so the warm-up goes on.
void Director::play(const QUrl& address)
{
    const MatchOptions& match = m_options.match;
    const bool amongPeers = match.netcode != Netcode::Server;
    const int karts = std::min(m_options.bots + 1, amongPeers ? kMaxPeers : kMaxKarts);
    enter({.address = address,
           .room = {amongPeers && karts > 1 ? karts : std::max(karts, RoomSetup{}.karts),
                    karts,
                    match.arena->source,
                    {},
                    match.mode,
                    match.items,
                    match.skill,
                    karts == 1,
                    true,
                    match.netcode},
           .watch = m_options.watch,
           .botPeers = amongPeers && address.isEmpty() ? karts - 1 : 0});
}

void Director::practise()
{
    enter({.room = {.fillTo = 0,
                    .arena = loadArena(kProvingGround)->source,
                    .warmUp = true,
                    .spectators = true}});
}

void Director::retryWith(const QString& password)
{
    Plan plan = m_plan;
    plan.password = password;
    enter(plan);
}

void Director::enter(const Plan& plan)
{
    leave();
    Plan resolved = plan;
    resolved.resumedSlot =
        m_slotStore.claimOrphan(m_preferences.get().name, [&](const SavedSlot& slot) {
            return slot.matchesAddress(plan.address);
        });
    connectToRoom(resolved);
}

void Director::connectToRoom(const Plan& plan)
{
    m_plan = plan;
    m_plan.room.tuning = m_tuning.values();
    QUrl address = plan.resumedSlot ? plan.resumedSlot->roomAddress : plan.address;
    try {
        if (address.isEmpty()) {
            m_servers.remove_if([](const LocalServer& server) { return server.hasEnded(); });
            address = m_servers.emplace_back(plan.openToNetwork).address();
            address.setPath("/new");
        }
    } catch (const InputError& error) {
        showTitle(error.what());
        emit problem(error.what());
        return;
    }
    m_localServer = findLocalServer(address);
    // On this machine the feed costs nothing, and it makes a saved recording verifiable.
    m_settings.inspect.ticks = m_options.alwaysInspect || m_localServer;
    const uint32_t seed = QRandomGenerator::global()->generate();
    const Preferences& player = m_preferences.get();
    const JoinRequest request{
        .name = player.name.toStdString(),
        .setup = m_plan.room,
        .colour = player.colour,
        .password = plan.password.toStdString(),
        .watch = plan.watch,
        .token = plan.resumedSlot.transform([](const SavedSlot& slot) { return slot.token; })};
    m_live = std::make_unique<LiveMatch>(
        address, PlayerSetup{request, m_settings, link(), seed},
        m_options.autopilot
            ? std::shared_ptr<Driver>(std::make_shared<Bot>(seed, m_options.match.skill))
            : m_cockpit.driving);
    m_slotSaveTimer.start(SlotStore::kSaveInterval);
    m_frames = {};
    m_cockpit.devices.names = {};
    muted.clear();
    m_view.menus().show(Menus::Connecting);
    m_view.takeKeys();
    emit sourceChanged();
}

bool Director::hostsOthers()
{
    const bool isOnLocalServer = m_localServer && !m_localServer->hasEnded();
    return std::ranges::count(m_servers, false, &LocalServer::hasEnded) > int(isOnLocalServer) ||
           (isOnLocalServer && m_live->countOtherPlayers() > 0);
}

QUrl Director::invitation()
{
    QUrl address = m_live ? m_live->roomAddress() : QUrl();
    if (!address.isEmpty() && m_localServer) {
        address.setHost(m_localServer->host());
    }
    return address;
}

void Director::watch(std::unique_ptr<Recording> recording)
{
    auto playback = std::make_unique<Playback>(std::move(recording));
    leave();
    m_playback = std::move(playback);
    m_view.menus().show(Menus::Watching);
    emit sourceChanged();
}

void Director::leave()
{
    m_lastReport = report();
    m_lastFoundFault = foundFault();
    closeSavedSlot();
    updateReturnOffer();
    m_playback.reset();
    m_live.reset();
    m_localServer = nullptr;
    showTitle();
}

bool Director::review()
{
    if (std::optional<Bytes> file = m_playback ? std::nullopt : recording()) {
        m_playback =
            std::make_unique<Playback>(std::make_unique<Recording>(std::move(*file), "this match"));
        m_view.menus().show(Menus::Watching);
        emit sourceChanged();
    }
    return m_playback != nullptr;
}

void Director::goTo(Tick tick, Seat seat)
{
    if (review()) {
        m_playback->seek(tick);
        m_playback->setPlaying(false);
        m_playback->followed = seat == NoSeat ? m_playback->followed : seat;
    }
}

void Director::examine(const Correction& correction)
{
    if (review()) {
        m_playback->examine(correction);
        emit examined(correction);
    }
}

void Director::backToLive()
{
    if (!m_live) {
        leave();
    } else if (std::exchange(m_playback, nullptr)) {
        m_view.menus().show(Menus::Playing);
        m_view.takeKeys();
        emit sourceChanged();
    }
}

const TraceLog* Director::log() const
{
    return m_playback ? &m_playback->log() : m_live ? &m_live->log() : nullptr;
}

std::optional<Bytes> Director::recording()
{
    return m_playback ? m_playback->recording().file()
           : m_live   ? m_live->recording()
                      : std::nullopt;
}

void Director::changeSettings(const std::function<void(ClientSettings&)>& change)
{
    change(m_settings);
    if (m_live) {
        m_live->apply(m_settings);
    }
}

void Director::setWatchingPlayers(bool watching)
{
    changeSettings([watching](ClientSettings& settings) { settings.inspect.players = watching; });
}

void Director::setLink(const LinkProfile& link)
{
    m_options.match.link = link;
    if (m_live) {
        m_live->setLink(link);
    }
}

void Director::followLiveMatch(Picture& picture)
{
    Menus& menus = m_view.menus();
    const Menus::Page end = picture.standing.needsPassword         ? Menus::Password
                            : hasLostResumedSlot(picture.standing) ? Menus::SlotLost
                                                                   : Menus::Ended;
    if (picture.standing.status == Status::Ended && menus.page() != end &&
        menus.page() != Menus::Watching && menus.page() != Menus::Quitting) {
        menus.show(end,
                   end == Menus::SlotLost ? kSlotLostMessage : toQt(picture.standing.explanation));
        emit problem(menus.message());
    } else if (picture.arena && menus.page() == Menus::Connecting) {
        for (int bot = 0; bot < m_plan.botPeers; ++bot) {
            m_live->addBotClient(toQt(botName(Seat(bot))), link());
        }
        saveSlot();
        menus.show(Menus::Playing);
        emit sourceChanged();
    }
    std::erase_if(picture.chat, [this](const ChatLine& line) { return muted.contains(line.name); });
    std::ranges::move(std::exchange(m_notices, {}), std::back_inserter(picture.chat));
    // The host's sliders run ahead of the room, so they take its values only on coming to it.
    if (const std::optional<LiveMatch::RoomTuning> room = m_live->roomTuning();
        room && !m_playback) {
        if (!room->mayChange || !m_tuning.roomIsOurs()) {
            m_tuning.follow(room->newest.tuning, room->mayChange);
        }
    }
}

void Director::drawPicture()
{
    if (m_live) {
        Picture& picture = m_playback ? m_livePicture : m_picture;
        m_live->update(picture);
        followLiveMatch(picture);
    }
    if (m_playback) {
        try {
            m_playback->update(m_picture, steadyNow());
            m_tuning.follow(m_picture.tuning, false);
        } catch (const InputError& error) {
            leave();
            showTitle(error.what());
            emit problem(error.what());
        }
    }
    const Time now = steadyNow();
    const Time elapsed = std::min(now - std::exchange(m_lastPicture, now), Time(0.1));
    const Input flying = m_cockpit.flying.take();
    const Menus::Page page = m_view.menus().page();
    const Preferences& player = m_preferences.get();
    if (!m_playback && (!m_live || !m_picture.arena)) {
        m_picture = m_showroom.picture(player.colour, elapsed);
    } else if (!m_playback) {
        m_picture.followed = m_spectator.follow(m_picture, flying.steer);
        m_live->follow(m_picture.followed);
        m_cockpit.route(page, m_picture);
    }
    if (m_picture.showsOwnKart() && !m_options.autopilot) {
        m_cockpit.noteDriving(elapsed);
    }
    const bool lookingBack = m_cockpit.driving->isHeld(Control::LookBack);
    m_view.show(m_picture, {m_tuning.values(), flying, lookingBack, player.shake},
                m_cockpit.hints(page));
    m_feedback.follow(m_picture, m_view.viewpoint(), player, m_cockpit.devices.pads);
    emit pictured();
}

Report Director::report()
{
    return m_live ? joined(m_live->report(), m_frames, endReasonOf(m_live->standing()))
                  : m_lastReport;
}

bool Director::foundFault()
{
    if (!m_live) {
        return m_lastFoundFault;
    }
    const EndReason reason = endReasonOf(m_live->standing());
    return m_live->tally().desyncs > 0 || reason == EndReason::Unreachable ||
           reason == EndReason::Refused;
}

} // namespace kb
