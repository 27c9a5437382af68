// Who won, the scores, and the vote on the next arena.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Item {
    id: results

    required property Hud hud
    required property Menus menus

    Plate {
        anchors.centerIn: parent
        width: content.width + 60
        height: content.height + 44
        scale: Math.min(1, (results.height - 24) / height, (results.width - 24) / width)
        radius: 20
        color: "#ea141a33"

        Column {
            id: content

            anchors.centerIn: parent
            spacing: 8

            Caption {
                anchors.horizontalCenter: parent.horizontalCenter
                size: 44
                font.italic: true
                color: results.hud.headlineColour
                text: results.hud.headline
            }

            Item {
                anchors.horizontalCenter: parent.horizontalCenter
                width: board.width * board.scale
                height: board.height * board.scale

                Scoreboard {
                    id: board

                    hud: results.hud
                    columnWidth: columns > 2 ? 280 : 390
                    scale: results.hud.crowd ? 1 : 1.3
                    transformOrigin: Item.TopLeft
                    whole: true
                    color: "transparent"
                }
            }

            Caption {
                anchors.horizontalCenter: parent.horizontalCenter
                size: 16
                color: "#b4bcdb"
                text: (results.menus.note !== "" ? results.menus.note + "  ·  " : "") + results.hud.detail
            }

            Row {
                id: cards

                anchors.horizontalCenter: parent.horizontalCenter
                spacing: 12
                visible: results.menus.page === Menus.Results

                Repeater {
                    model: results.menus.rows

                    delegate: VoteCard { menus: results.menus }
                }
            }
        }
    }
}
