#include "app/menus/pages.h"

#include "app/hud/title.h"

namespace kb {

QStringList modeTitles()
{
    QStringList titles;
    for (const ModeRules* rules : kModes) {
        titles << toQt(rules->title);
    }
    return titles;
}

QStringList skillTitles()
{
    QStringList titles;
    std::ranges::transform(kSkillNames, std::back_inserter(titles), asTitle);
    return titles;
}

Pages::Pages(Director& director, Menus& menus, Settings& settings)
    : m_director(director),
      m_menus(menus),
      m_settings(settings)
{
    Devices& devices = director.devices();
    menus.build = [this](Menus::Page page) { return build(page); };
    connect(&director, &Director::pictured, this, &Pages::followMatch);
    connect(&menus, &Menus::gestured, this, &Pages::gestureInPlay);
    connect(&menus, &Menus::chatWanted, this, goTo(Menus::Chatting));
    connect(&menus, &Menus::pageChanged, this, [this] {
        capture(std::nullopt);
        m_copied.clear();
        m_pendingMapChange = {};
    });
    connect(&devices.pads, &Gamepads::gestured, &menus, &Menus::perform);
    const auto bind = [this](auto input) {
        m_settings.change([&](Preferences& all) { all.bindings.bind(*m_capturing, input); });
        capture(std::nullopt);
    };
    connect(&devices.keys, &KeyRouter::captured, this, [bind](KeyPosition key) { bind(key); });
    connect(&devices.pads, &Gamepads::captured, this, [bind](PadInput input) { bind(input); });
    menus.refresh();
}

Pages::~Pages()
{
    m_menus.build = [](Menus::Page) { return MenuPage(); };
}

std::function<void()> Pages::goTo(Menus::Page page)
{
    return [this, page] { m_menus.show(page); };
}

void Pages::followMatch()
{
    const bool results =
        m_director.picture().live && m_director.picture().confirmed.round.phase == Phase::Results;
    if (m_menus.page() == (results ? Menus::Playing : Menus::Results)) {
        m_menus.show(results ? Menus::Results : Menus::Playing);
        m_menus.point(results ? roster().arena : 0); // so that Enter is a rematch
    }
    if (m_menus.page() != Menus::Playing) {
        m_menus.refresh();
    }
}

MenuPage Pages::build(Menus::Page page)
{
    switch (page) {
    case Menus::Title:
        return titlePage();
    case Menus::Setup:
        return setupPage();
    case Menus::Join:
        return joinPage();
    case Menus::Password:
        return passwordPage();
    case Menus::Connecting:
        return waitingPage("Joining…", "Cancel");
    case Menus::Ended:
        return waitingPage("Disconnected", "Back");
    case Menus::SlotLost:
        return buildSlotLostPage();
    case Menus::Options:
        return optionsPage();
    case Menus::Controls:
        return controlsPage();
    case Menus::Quitting:
        return quittingPage();
    case Menus::Playing:
        return {.back = goTo(Menus::Paused)};
    case Menus::Chatting:
        return chatPage();
    case Menus::Results:
        return resultsPage();
    case Menus::Paused:
        return pausedPage();
    case Menus::RoomSetup:
        return roomSetupPage();
    case Menus::Players:
        return playersPage();
    case Menus::Player:
        return playerPage();
    case Menus::Watching:
        break;
    }
    return {};
}

} // namespace kb
