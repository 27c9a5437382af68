// Where the blaster points. It flares when the server confirms a hit.
import QtQuick

Item {
    id: crosshair

    required property real flare

    Rectangle {
        anchors.centerIn: parent
        width: 20
        height: 20
        radius: 10
        color: "#22141a33"
        border.color: "#e6ffffff"
        border.width: 2
    }

    Rectangle {
        anchors.centerIn: parent
        width: 30
        height: 30
        rotation: 45
        opacity: crosshair.flare
        color: "transparent"
        border.color: "#ff4d42"
        border.width: 4
    }
}
