// Recent chat, and the line being typed.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Column {
    id: box

    required property Hud hud
    required property Menus menus

    spacing: 3

    Repeater {
        model: box.hud.chat

        delegate: TickerRow { widest: box.hud.results ? 280 : 400 }
    }

    MenuLine {
        row: box.menus.rows[0]
        menus: box.menus
        width: 400
        visible: box.menus.page === Menus.Chatting
    }
}
