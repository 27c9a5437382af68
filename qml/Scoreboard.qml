// The scores, best first: all of them in as many columns as they need, or the short board.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Plate {
    id: board

    required property Hud hud
    property bool whole: false
    property int columnWidth: 232
    property int mostColumns: 4

    readonly property int columns: !whole || !hud.crowd ? 1 : hud.racerCount > 32 ? mostColumns : 2
    readonly property int lines: whole ? Math.ceil(hud.racerCount / columns) : hud.shortLines

    width: columns * columnWidth
    height: lines * 24 + 28

    Repeater {
        model: 2 * board.columns

        delegate: Caption {
            required property int index

            x: board.columnWidth * (1 + Math.floor(index / 2)) - 58 + 36 * (index % 2) - width / 2
            y: 6
            size: 10
            color: "#9aa3c4"
            text: board.hud.headings[index % 2]
        }
    }

    Repeater {
        model: board.columns - 1

        delegate: Rectangle {
            required property int index

            x: board.columnWidth * (index + 1)
            y: 8
            width: 1
            height: board.height - 16
            color: "#59617d"
        }
    }

    Item {
        x: 6
        y: 22

        Repeater {
            model: board.hud.racers

            delegate: ScoreRow {
                readonly property int slot: board.whole ? modelData.rank : modelData.line

                x: Math.floor(slot / Math.max(board.lines, 1)) * board.columnWidth
                y: slot % Math.max(board.lines, 1) * height
                width: board.columnWidth - 12
                visible: slot >= 0
                numbered: board.whole || board.hud.crowd
                opacity: modelData.out && !board.whole ? 0.45 : 1
            }
        }
    }
}
