// What is on each page of the menus, and what choosing it does.
#pragma once

#include "app/match/director.h"
#include "app/menus/room_list.h"

namespace kb {

class Pages : public QObject {
    Q_OBJECT

public:
    Pages(Director& director, Menus& menus, Settings& settings);
    ~Pages() override;

signals:
    void quitChosen();
    void workbenchChosen();

private:
    enum class Venue : uint8_t { Alone, ThisComputer, Network, Server };

    MenuPage build(Menus::Page page);
    void followMatch();
    std::function<void()> goTo(Menus::Page page);
    const Preferences& chosen() const { return m_settings.get(); }

    // A setter that stores its value.
    template <class Value>
    auto setterOf(Value Preferences::* member)
    {
        return [this, member](auto value) {
            m_settings.change([&](Preferences& all) { all.*member = Value(value); });
        };
    }

    // front_pages.cpp
    MenuPage titlePage();
    MenuPage setupPage();
    MenuPage joinPage();
    MenuPage passwordPage();
    MenuPage waitingPage(const QString& title, const QString& button);
    MenuPage quittingPage();
    MenuPage buildSlotLostPage();
    void addRejoinRows(MenuPage& page);
    void addKartRows(MenuPage& page);
    QString chosenArena() const;
    void startMatch();
    void withAddress(const QString& room, const std::function<void(const QUrl&)>& use);
    void join(const QString& room);

    // match_pages.cpp
    MenuPage pausedPage();
    MenuPage roomSetupPage();
    MenuPage playersPage();
    MenuPage playerPage();
    MenuPage resultsPage();
    MenuPage chatPage();
    void addMapChangeRows(MenuPage& page);
    void addPlayerRow(MenuPage& page, Seat seat);
    void addKartRequestRow(MenuPage& page);
    void gestureInPlay(Gesture gesture);
    void ask(Request::Kind kind, int value = 0);
    const Roster& roster() const { return m_director.picture().roster; }
    Roster::Entry ownEntry() const;
    bool isHost() const { return roster().host == m_director.picture().own; }

    // option_pages.cpp
    MenuPage optionsPage();
    MenuPage controlsPage();
    void capture(std::optional<Control> control);

    Director& m_director;
    Menus& m_menus;
    Settings& m_settings;
    RoomList m_roomList;
    Venue m_venue = Venue::Alone;
    Netcode m_netcode = Netcode::Server;
    QString m_password;
    QString m_code;
    bool m_watch = false;
    QString m_line;
    std::string m_player; // by name, as a seat may pass to another
    int m_playerSheetIndex = 0;
    MapChangeRequest m_pendingMapChange; // chosen on the room setup page, and not yet applied
    QString m_copied;
    std::optional<Control> m_capturing;
};

QStringList modeTitles();
QStringList skillTitles();

} // namespace kb
