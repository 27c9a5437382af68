// Which menu covers the arena, and moving through it by keys, pad or mouse. What is on each page is
// in pages.h.
#pragma once

#include "app/input/controls.h"
#include "app/menus/menu_row.h"

#include <map>

namespace kb {

class Menus : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The arena view has one")
    Q_PROPERTY(Page page READ page NOTIFY changed)
    Q_PROPERTY(QString title MEMBER m_title NOTIFY changed)
    Q_PROPERTY(QString note MEMBER m_note NOTIFY changed)
    Q_PROPERTY(QString message READ message NOTIFY changed) // of something that went wrong
    Q_PROPERTY(QVariantList rows READ rows CONSTANT)

public:
    enum Page : uint8_t {
        // Before a match.
        Title,
        Setup,
        Join,
        Password,
        Connecting,
        Ended,
        SlotLost, // a saved player slot could not be resumed
        // Before or in one.
        Options,
        Controls,
        Quitting,
        // In one.
        Playing,
        Chatting,
        Results,
        Paused,
        RoomSetup,
        Players,
        Player,
        Watching, // a recording
    };
    Q_ENUM(Page)

    Menus();

    void show(Page page, const QString& message = {});
    void refresh();
    void perform(Gesture gesture);

    // False for a key that means nothing here.
    Q_INVOKABLE bool press(int key, bool repeated);
    Q_INVOKABLE void point(int row);
    // With a step, as by a choice's arrows.
    Q_INVOKABLE void click(int row, int step);
    Q_INVOKABLE void edit(int row, const QString& text);

    Page page() const { return m_page; }
    const QString& message() const { return m_message; }
    const MenuEntry* current() const;
    QVariantList rows();

    std::function<MenuPage(Page)> build = [](Page) { return MenuPage(); };

signals:
    void changed();
    void pageChanged();
    void clicked();
    // On a page with no lines.
    void gestured(kb::Gesture gesture);
    void chatWanted();

private:
    void act(int step);

    Page m_page = Title;
    QString m_title;
    QString m_note;
    QString m_message;
    MenuPage m_content;
    int m_current = 0;
    std::map<Page, int> m_placesLeft;
    std::array<MenuRow, 20> m_rows;
};

} // namespace kb
