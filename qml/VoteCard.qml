// An arena to vote for.
import QtQuick
import KartBattle

Rectangle {
    id: card

    required property MenuRow modelData
    required property Menus menus

    width: 160
    height: 190
    radius: 12
    color: modelData.current ? "#ffc93c" : "#2c3458"
    visible: modelData.kind === MenuRow.Card

    Icon {
        x: 7
        y: 7
        size: 146
        cache: false
        source: card.modelData.kind === MenuRow.Card ? card.modelData.hint : ""
    }

    Caption {
        y: 158
        width: card.width
        horizontalAlignment: Text.AlignHCenter
        elide: Text.ElideRight
        size: 18
        color: card.modelData.current ? "#141a33" : "white"
        text: card.modelData.label
    }

    Rectangle {
        x: card.width - 32
        y: -6
        width: 38
        height: 38
        radius: 19
        color: card.modelData.swatch
        border.color: "#141a33"
        border.width: 3
        visible: card.modelData.value !== ""

        Caption {
            anchors.centerIn: parent
            size: 20
            color: "#141a33"
            text: card.modelData.value
        }
    }

    MouseArea {
        anchors.fill: parent
        hoverEnabled: true
        cursorShape: Qt.PointingHandCursor
        onPositionChanged: card.menus.point(card.modelData.index)
        onClicked: card.menus.click(card.modelData.index, 0)
    }
}
