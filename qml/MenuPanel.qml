// A page of the menus, at the side, so that the arena shows beside it.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Item {
    id: panel

    required property Menus menus

    Plate {
        x: 48
        anchors.verticalCenter: parent.verticalCenter
        width: content.width + 52
        height: content.height + 48
        scale: Math.min(1, (panel.height - 24) / height)
        transformOrigin: Item.Left
        radius: 20
        color: "#ea141a33"

        Column {
            id: content

            anchors.centerIn: parent
            width: panel.menus.page === Menus.Title ? 380 : 450
            spacing: 7

            Row {
                anchors.horizontalCenter: parent.horizontalCenter
                bottomPadding: 10
                visible: panel.menus.page === Menus.Title

                Caption { size: 66; font.italic: true; text: "Kart" }
                Caption { size: 66; font.italic: true; color: "#ffc93c"; text: "Battle" }
            }

            Caption {
                width: content.width
                bottomPadding: 4
                elide: Text.ElideRight
                size: 32
                text: panel.menus.title
                visible: text !== ""
            }

            Repeater {
                model: panel.menus.rows

                delegate: MenuLine {
                    required property MenuRow modelData

                    row: modelData
                    menus: panel.menus
                    width: content.width
                    visible: panel.visible && modelData.kind !== MenuRow.Unused
                }
            }

            Caption {
                width: content.width
                topPadding: 6
                wrapMode: Text.Wrap
                size: 15
                font.weight: Font.DemiBold
                color: panel.menus.message !== "" ? "#ff9a8a" : "#b4bcdb"
                text: panel.menus.message !== "" ? panel.menus.message : panel.menus.note
                visible: text !== ""
            }
        }
    }
}
