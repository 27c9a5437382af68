// One line of the scoreboard.
import QtQuick
import KartBattle

Item {
    id: row

    required property Racer modelData
    required property bool numbered

    readonly property int indent: numbered ? 32 : 8

    height: 24

    Rectangle {
        anchors.fill: parent
        radius: 6
        color: "#33ffffff"
        visible: row.modelData.own
    }

    Caption {
        x: 24 - width
        anchors.baseline: name.baseline
        size: 14
        color: row.modelData.place === 1 ? "#ffc93c" : "#9aa3c4"
        text: row.modelData.place
        visible: row.numbered
    }

    Rectangle {
        x: row.indent
        y: 6
        width: 12
        height: 12
        radius: 6
        color: row.modelData.colour
        visible: row.modelData.emblem === ""
    }

    Icon { x: row.indent - 2; y: 4; size: 16; source: row.modelData.emblem }

    Caption {
        id: name

        x: row.indent + 20
        width: Math.min(implicitWidth, row.width - x - 92 - note.width)
        anchors.verticalCenter: parent.verticalCenter
        elide: Text.ElideRight
        size: 15
        text: row.modelData.name
    }

    Caption {
        id: note

        x: name.x + name.width + 6
        anchors.baseline: name.baseline
        size: 11
        color: "#9aa3c4"
        text: row.modelData.note
    }

    Icon { x: note.x + note.width + 2; y: 3; size: 18; source: row.modelData.badge }

    Caption {
        x: row.width - 52 - width / 2
        anchors.baseline: name.baseline
        size: 16
        color: "#ffc93c"
        text: row.modelData.score
    }

    Caption {
        x: row.width - 16 - width / 2
        anchors.baseline: name.baseline
        size: 13
        color: "#9aa3c4"
        text: row.modelData.second
    }
}
