// The pages of a running match: its menu, its players, the chat and the vote.

#include "app/menus/pages.h"

#include "shell/text.h"
#include "wire/player_key.h"

#include <QClipboard>
#include <QGuiApplication>

namespace kb {

using enum Request::Kind;

constexpr int kPlayersOnASheet = 10;

void Pages::ask(Request::Kind kind, int value)
{
    if (LiveMatch* live = m_director.live()) {
        live->ask(Request{kind, value});
    }
}

Roster::Entry Pages::ownEntry() const
{
    const Seat own = m_director.picture().own;
    return size_t(own) < roster().seats.size() ? roster().seats[own] : Roster::Entry{};
}

void Pages::gestureInPlay(Gesture gesture)
{
    if (m_menus.page() != Menus::Playing ||
        (gesture != Gesture::Accept && gesture != Gesture::Ready)) {
        return;
    }
    if (m_director.picture().confirmed.round.phase == Phase::WarmUp && ownEntry().hasKart()) {
        ask(Ready, int(!ownEntry().ready));
    }
}

MenuPage Pages::pausedPage()
{
    const Picture& picture = m_director.picture();
    const bool warmUp = picture.confirmed.round.phase == Phase::WarmUp;
    const QString address = m_director.invitation().toString();
    MenuPage page{"Room " + toQt(picture.standing.roomCode), address, goTo(Menus::Playing)};
    const auto askAndResume = [this](Request::Kind kind, int value) {
        return [this, kind, value] {
            ask(kind, value);
            m_menus.show(Menus::Playing);
        };
    };
    page.button("Resume", page.back);
    if (warmUp && isHost()) {
        page.button("Start now", askAndResume(Start, 0));
    }
    if (warmUp && ownEntry().hasKart()) {
        page.toggle("Ready", ownEntry().ready, [this](bool on) { ask(Ready, int(on)); });
        if (rulesOf(picture.confirmed.round.mode).hasTeams) {
            page.button("Switch teams", askAndResume(SwitchTeam, 0));
        }
    }
    page.button(
        "Copy the address",
        [this, address] {
            QGuiApplication::clipboard()->setText(address);
            m_copied = "Copied";
        },
        m_copied);
    if (isHost()) {
        page.button("Set up the room", goTo(Menus::RoomSetup));
    }
    page.button("Players", goTo(Menus::Players));
    page.button("Chat", goTo(Menus::Chatting), m_director.devices().usingPad() ? "" : "T");
    if (roster().netcode == Netcode::Server) {
        addKartRequestRow(page);
    }
    page.button("Settings", goTo(Menus::Options));
    page.button("Leave the match", [this] { m_director.leave(); });
    return page;
}

void Pages::addKartRequestRow(MenuPage& page)
{
    const Roster::Entry entry = ownEntry();
    if (entry.queueRank > 0) {
        page.button(
            "Leave the queue", [this] { ask(Watch, 1); },
            QString("no. %1 for a kart").arg(entry.queueRank));
        return;
    }
    page.button(entry.watching ? "Take a kart" : "Just watch",
                [this, isSpectator = entry.watching] {
                    ask(Watch, int(!isSpectator));
                    m_menus.show(Menus::Playing);
                });
}

void Pages::addMapChangeRows(MenuPage& page)
{
    const Mode currentMode = m_director.picture().confirmed.round.mode;
    const Mode mode = m_pendingMapChange.mode.value_or(currentMode);
    const int32_t arenaIndex = m_pendingMapChange.arenaIndex.value_or(roster().arena);
    QStringList arenaNames;
    std::ranges::transform(roster().arenas, std::back_inserter(arenaNames), QString::fromStdString);
    page.choice("Mode", modeTitles(), int(mode),
                [this](int index) { m_pendingMapChange.mode = Mode(index); });
    page.choice("Arena", arenaNames, arenaIndex,
                [this](int index) { m_pendingMapChange.arenaIndex = index; });

    const MapChangeRequest request{mode != currentMode ? std::optional(mode) : std::nullopt,
                                   arenaIndex != roster().arena ? std::optional(arenaIndex)
                                                                : std::nullopt};
    const bool hasChange = request != MapChangeRequest{};
    page.button(
        "Apply",
        [this, request, hasChange] {
            if (LiveMatch* live = m_director.live(); live && hasChange) {
                live->ask(request);
                m_menus.show(Menus::Playing);
            }
        },
        hasChange ? "restarts the round" : "nothing changed");
}

MenuPage Pages::roomSetupPage()
{
    const Round& round = m_director.picture().confirmed.round;
    MenuPage page{"Set up the room",
                  "The mode and arena change when you apply them. The rest change at once.",
                  goTo(Menus::Paused)};
    const auto asking = [this](Request::Kind kind) {
        return [this, kind](int value) { ask(kind, value); };
    };
    if (isHost()) {
        QStringList fills{"No bots"};
        for (int karts = 2; karts <= roster().karts; ++karts) {
            fills << QString("%1 karts").arg(karts);
        }
        addMapChangeRows(page);
        page.toggle("Items", round.items != 0, asking(SetItems));
        if (roster().netcode == Netcode::Server) {
            page.choice("Bots fill to", fills, std::max(roster().fillTo - 1, 0),
                        [this](int index) { ask(SetFill, index > 0 ? index + 1 : 0); });
            page.choice("Bots", skillTitles(), int(roster().skill), asking(SetSkill));
        }
    }
    page.button("Back", page.back);
    return page;
}

void Pages::addPlayerRow(MenuPage& page, Seat seat)
{
    const Roster::Entry& entry = roster().seats[seat];
    QStringList notes;
    for (const auto& [applies, note] :
         {std::pair(seat == m_director.picture().own, "you"),
          {seat == roster().host, "host"},
          {entry.watching, entry.queueRank > 0 ? "queued" : "watching"},
          {entry.driver == Roster::Driver::Dropped, "away"},
          {m_director.muted.contains(toQt(entry.name)), "muted"}}) {
        notes << (applies ? QStringList(note) : QStringList());
    }
    page.button(
        toQt(entry.name),
        [this, seat, name = entry.name] {
            m_player = name;
            m_menus.show(seat == m_director.picture().own ? Menus::Players : Menus::Player);
        },
        notes.join(", "));
    page.entries.back().look.swatch = m_director.picture().kartColour(seat);
}

// The players, and then for the host the bans.
MenuPage Pages::playersPage()
{
    MenuPage page{"Players", {}, goTo(Menus::Paused)};
    std::vector<Seat> people;
    for (Seat seat{}; seat < Seat(roster().seats.size()); ++seat) {
        if (roster().seats[seat].driver >= Roster::Driver::Person) {
            people.push_back(seat);
        }
    }
    const auto playerCount = int(people.size());
    const int rowCount = playerCount + (isHost() ? int(roster().bans.size()) : 0);
    const int sheetIndex = std::min(m_playerSheetIndex, (rowCount - 1) / kPlayersOnASheet);
    if (rowCount > kPlayersOnASheet) {
        QStringList sheets;
        for (int first = 0; first < rowCount; first += kPlayersOnASheet) {
            sheets << QString("%1 to %2 of %3")
                          .arg(first + 1)
                          .arg(std::min(first + kPlayersOnASheet, rowCount))
                          .arg(rowCount);
        }
        page.choice("Showing", sheets, sheetIndex,
                    [this](int index) { m_playerSheetIndex = index; });
    }
    const int firstRow = sheetIndex * kPlayersOnASheet;
    for (int row = firstRow; row < std::min(firstRow + kPlayersOnASheet, rowCount); ++row) {
        if (row < playerCount) {
            addPlayerRow(page, people[row]);
        } else {
            const Roster::Ban& ban = roster().bans[row - playerCount];
            page.button(
                "Unban " + toQt(ban.name), [this, id = ban.id] { ask(Unban, id); }, "banned");
        }
    }
    page.button("Back", page.back);
    return page;
}

MenuPage Pages::playerPage()
{
    const QString name = toQt(m_player);
    MenuPage page{name, {}, goTo(Menus::Players)};
    page.toggle("Mute", m_director.muted.contains(name), [this, name](bool on) {
        if (on) {
            m_director.muted.insert(name);
        } else {
            m_director.muted.remove(name);
        }
    });
    const auto entry = std::ranges::find(roster().seats, m_player, &Roster::Entry::name);
    if (isHost() && entry != roster().seats.end()) {
        page.note = "A kick bans the player's network address from this room until you unban it "
                    "under Players. Your own address is never banned.";
        page.button("Kick from the room", [this, key = computePlayerKey(entry->name)] {
            ask(Kick, key);
            m_menus.show(Menus::Players);
            m_menus.point(0); // the ban may get the player's row, where Enter would lift it
        });
    }
    page.button("Back", page.back);
    return page;
}

MenuPage Pages::resultsPage()
{
    if (roster().netcode != Netcode::Server) { // peers play on where they are
        return {.back = goTo(Menus::Paused)};
    }
    // A thumb that was firing as the round ended must not cast a vote.
    const bool open = m_director.picture().confirmed.round.phaseTicks > kTickRate;
    MenuPage page{{},
                  ownEntry().vote < 0 ? "Vote for the next arena" : "Waiting for the others",
                  goTo(Menus::Paused)};
    for (int index = 0; index < std::ssize(roster().arenas); ++index) {
        const QString name = toQt(roster().arenas[index]);
        const auto votes = std::ranges::count(roster().seats, index, &Roster::Entry::vote);
        page.entries.push_back({{MenuRow::Card, index == roster().arena ? "Rematch" : name,
                                 votes > 0 ? QString::number(votes) : "",
                                 "image://art/arena/" + QUrl::toPercentEncoding(name),
                                 index == ownEntry().vote ? QColor(0x46e26b) : QColor(Qt::white)},
                                [this, index, open] {
                                    if (open) {
                                        ask(Vote, index);
                                    }
                                }});
    }
    return page;
}

MenuPage Pages::chatPage()
{
    MenuPage page{.back = goTo(Menus::Playing)};
    page.field(
        {MenuRow::Field, "Say", m_line, "Enter sends, Esc closes"},
        [this](const QString& text) { m_line = text; },
        [this] {
            const std::string line = std::exchange(m_line, {}).toStdString();
            if (LiveMatch* live = m_director.live(); live && !line.empty()) {
                live->ask(Say{line.substr(0, kMaxTextBytes)});
            }
            m_menus.show(Menus::Playing);
        });
    return page;
}

} // namespace kb
