// The pages before a match: the title, setting one up, and joining one.

#include "app/menus/pages.h"

#include "app/hud/title.h"
#include "shell/address.h"
#include "shell/files.h"
#include "tuning/input_error.h"

namespace kb {
namespace {

constexpr size_t kMostRoomsListed = 6;

QString titleOfMode(const QString& key)
{
    const auto* found = std::ranges::find(kModes, key.toStdString(), &ModeRules::key);
    return found == kModes.end() ? key : toQt((*found)->title);
}

} // namespace

MenuPage Pages::titlePage()
{
    MenuPage page;
    const auto setUp = [this](Venue venue) {
        return [this, venue] {
            m_venue = venue;
            m_netcode = Netcode::Server;
            m_password.clear();
            m_menus.show(Menus::Setup);
        };
    };
    addRejoinRows(page);
    page.button("Play", [this] { m_director.play(); });
    page.button("Custom match", setUp(Venue::Alone));
    page.button("Host for friends", setUp(Venue::ThisComputer));
    page.button("Join a game", [this] {
        m_menus.show(Menus::Join);
        m_roomList.clear();
        if (!chosen().server.trimmed().isEmpty()) {
            withAddress({}, [this](const QUrl& server) { m_roomList.fetch(server); });
        }
    });
    page.field({MenuRow::Field, "Name", chosen().name, "Player"}, setterOf(&Preferences::name),
               [this] { m_menus.point(0); });
    QStringList colours;
    std::ranges::transform(kColours, std::back_inserter(colours), &NamedColour::name);
    page.choice("Colour", colours, chosen().colour, setterOf(&Preferences::colour));
    page.entries.back().look.swatch = kColours[chosen().colour].colour;
    page.button("Settings", goTo(Menus::Options));
    page.button("Quit", [this] { emit quitChosen(); });
    return page;
}

void Pages::addRejoinRows(MenuPage& page)
{
    const auto getRoomCode = [](const QUrl& address) { return address.path().section('/', -1); };
    if (const SlotStore::Record* offer = m_director.getSlotOffer()) {
        page.button(
            "Rejoin room " + getRoomCode(offer->slot.roomAddress),
            [this] { m_director.resumeOfferedSlot(); },
            QString("%1 s").arg(QDateTime::currentDateTimeUtc().secsTo(offer->expiresAt)));
    }
    if (const Plan* offer = m_director.getReturnOffer()) {
        page.button("Return to room " + getRoomCode(offer->address),
                    [this] { m_director.returnToOfferedRoom(); });
    }
}

MenuPage Pages::buildSlotLostPage()
{
    MenuPage page{"Could not rejoin", {}, [this] { m_director.leave(); }};
    page.button("Join as a new player", [this] { m_director.joinAsNewPlayer(); });
    page.button("Back", page.back);
    return page;
}

QString Pages::chosenArena() const
{
    return builtInArenas().contains(chosen().arena) ? chosen().arena : kStandardArena;
}

MenuPage Pages::setupPage()
{
    MenuPage page{
        m_venue == Venue::Alone ? "Custom match" : "Host for friends", {}, goTo(Menus::Title)};
    page.button(m_venue == Venue::Alone ? "Start" : "Open the room", [this] { startMatch(); });
    if (m_venue != Venue::Alone) {
        page.choice("Open to", {"This computer", "My network", "A server"}, int(m_venue) - 1,
                    [this](int index) { m_venue = Venue(index + 1); });
        page.note = m_venue == Venue::Network
                        ? "This computer will listen on every network that it is on, without "
                          "encryption, until the room is empty."
                    : m_venue == Venue::Server
                        ? "The room is unlisted: only those with its address find it."
                        : "Only programs on this computer can join. For friends elsewhere, change "
                          "who it is open to.";
        if (m_venue == Venue::Server) {
            page.field({MenuRow::Field, "Server", chosen().server, "host:port"},
                       setterOf(&Preferences::server));
        }
        page.field({MenuRow::Secret, "Password", m_password, "none"},
                   [this](const QString& text) { m_password = text; });
        page.choice("Referee", {"The server", "None: rollback", "None: lockstep"}, int(m_netcode),
                    [this](int index) { m_netcode = Netcode(index); });
    }
    page.choice("Mode", modeTitles(), int(chosen().mode), setterOf(&Preferences::mode));

    const QStringList arenas = builtInArenas();
    QStringList titles;
    for (QString name : arenas) {
        titles << asTitle(name.replace('-', ' ').toStdString());
    }
    page.choice("Arena", titles, int(arenas.indexOf(chosenArena())),
                [this, arenas](int index) { setterOf (&Preferences::arena)(arenas[index]); });
    m_director.showOff(chosenArena());

    if (m_netcode == Netcode::Server) {
        addKartRows(page);
    } else {
        page.note = "For two to four friends who trust each other, with no bots. " + page.note;
    }
    page.toggle("Items", chosen().items, setterOf(&Preferences::items));
    page.button("Back", page.back);
    return page;
}

void Pages::addKartRows(MenuPage& page)
{
    // Every count up to the usual most, and then steps that a key can get through.
    QList<int> counts;
    QStringList titles;
    for (int karts = 2; karts <= kMaxKarts; karts += karts < kUsualMostKarts ? 1 : 4) {
        counts << karts;
        titles << QString::number(karts);
    }
    page.choice("Karts", titles,
                int(std::ranges::lower_bound(counts, chosen().karts) - counts.begin()),
                [this, counts](int index) { setterOf (&Preferences::karts)(counts[index]); });
    page.choice("Bots", QStringList("None") + skillTitles(),
                chosen().bots ? int(chosen().skill) + 1 : 0, [this](int index) {
                    m_settings.change([index](Preferences& all) {
                        all.bots = index > 0;
                        all.skill = Skill(std::max(index - 1, 0));
                    });
                });
}

void Pages::startMatch()
{
    const Preferences& with = chosen();
    const bool refereed = m_netcode == Netcode::Server;
    Plan plan{.room = {refereed ? with.karts : kMaxPeers,
                       refereed && with.bots ? with.karts : 0,
                       loadArena(chosenArena())->source,
                       {},
                       with.mode,
                       with.items,
                       with.skill,
                       m_venue != Venue::Alone || !with.bots,
                       true,
                       m_netcode},
              .password = m_password,
              .openToNetwork = m_venue == Venue::Network};
    if (m_venue != Venue::Server) {
        m_director.enter(plan);
        return;
    }
    withAddress("/new", [&](const QUrl& address) {
        plan.address = address;
        m_director.enter(plan);
    });
}

void Pages::withAddress(const QString& room, const std::function<void(const QUrl&)>& use)
{
    try {
        use(parseRoomAddress(chosen().server, room));
    } catch (const InputError& error) {
        m_menus.show(m_menus.page(), error.what());
    }
}

void Pages::join(const QString& room)
{
    withAddress(room, [this](const QUrl& address) {
        setterOf (&Preferences::server)(
            address.adjusted(QUrl::RemovePath | QUrl::RemoveQuery).toString());
        m_password.clear();
        m_director.enter(
            {.address = address, .room = {.warmUp = true, .spectators = true}, .watch = m_watch});
    });
}

MenuPage Pages::joinPage()
{
    MenuPage page{"Join a game", m_roomList.status(), goTo(Menus::Title)};
    const auto list = [this] {
        m_menus.show(Menus::Join);
        withAddress({}, [this](const QUrl& server) { m_roomList.fetch(server); });
    };
    const auto namesRoom = [this] {
        return !m_code.trimmed().isEmpty() ||
               chosen().server.contains("/room/", Qt::CaseInsensitive);
    };
    page.field(
        {MenuRow::Field, "Room", m_code, "paste an address, or type a code"},
        [this](const QString& text) { m_code = text; }, [this] { join(m_code); });
    page.field(
        {MenuRow::Field, "Server", chosen().server, "host:port"},
        [this](const QString& text) {
            setterOf (&Preferences::server)(text);
            m_roomList.clear();
        },
        [this, list, namesRoom] { namesRoom() ? join(m_code) : list(); });
    page.choice("Join to", {"Drive", "Watch"}, int(m_watch),
                [this](int index) { m_watch = index == 1; });
    page.button(namesRoom() ? "Join the room" : "Quick play", [this] { join(m_code); });
    page.button("List the public rooms", list);
    for (const RoomList::Room& room : m_roomList.rooms() | std::views::take(kMostRoomsListed)) {
        page.button(
            titleOfMode(room.mode) + " · " + room.arena, [this, code = room.code] { join(code); },
            QString("%1 of %2").arg(room.players).arg(room.seats));
    }
    page.button("Back", page.back);
    return page;
}

MenuPage Pages::passwordPage()
{
    MenuPage page{"Password", {}, [this] { m_director.leave(); }};
    const auto retry = [this] { m_director.retryWith(std::exchange(m_password, {})); };
    page.field(
        {MenuRow::Secret, "Password", m_password},
        [this](const QString& text) { m_password = text; }, retry);
    page.button("Join", retry);
    page.button("Cancel", page.back);
    return page;
}

MenuPage Pages::quittingPage()
{
    MenuPage page{"Quit?", "Friends are playing on this computer. Their match ends if you quit.",
                  goTo(m_director.playback() ? Menus::Watching
                       : m_director.live()   ? Menus::Playing
                                             : Menus::Title)};
    page.button("Stay", page.back);
    page.button("Quit", [this] { emit quitChosen(); });
    return page;
}

MenuPage Pages::waitingPage(const QString& title, const QString& button)
{
    MenuPage page{title, {}, [this] { m_director.leave(); }};
    page.button(button, page.back, m_director.devices().usingPad() ? "B" : "Esc");
    return page;
}

} // namespace kb
