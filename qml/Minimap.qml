// The arena from above, with every kart and flag, and the ping.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Plate {
    id: minimap

    required property Hud hud

    component Dot: Item {
        required property Marker marker

        x: parent ? marker.mapPlace.x * parent.width : 0
        y: parent ? marker.mapPlace.y * parent.height : 0
        rotation: marker.mapTurn
        visible: marker.onMap
    }

    width: hud.crowd ? 212 : 162
    height: width
    radius: 12

    Icon {
        anchors.centerIn: parent
        size: minimap.width - 12
        cache: false
        source: minimap.hud.map

        // Among so many dots the map has to step back.
        Rectangle {
            anchors.fill: parent
            color: "#80141a33"
            visible: minimap.hud.crowd
        }

        Repeater {
            model: minimap.hud.racers

            delegate: Dot {
                id: dot

                required property Racer modelData

                marker: modelData.marker
                z: modelData.followed ? 1 : 0

                Rectangle {
                    anchors.centerIn: parent
                    width: minimap.hud.crowd ? 8 : 12
                    height: width
                    radius: width / 2
                    color: dot.modelData.colour
                    border.color: "#141a33"
                    border.width: minimap.hud.crowd ? 1 : 2
                    visible: !dot.modelData.followed && dot.modelData.emblem === ""
                }

                Icon {
                    anchors.centerIn: parent
                    size: dot.modelData.followed ? 19 : minimap.hud.crowd ? 10 : 13
                    source: dot.modelData.followed ? "image://art/icon/self" : dot.modelData.emblem
                }
            }
        }

        Dot {
            marker: minimap.hud.firstFlag

            Icon { x: -5; y: -19; size: 21; source: "image://art/icon/flag0" }
        }

        Dot {
            marker: minimap.hud.secondFlag

            Icon { x: -5; y: -19; size: 21; source: "image://art/icon/flag1" }
        }
    }

    // Only when the link is long enough to matter.
    Plate {
        x: minimap.width - width
        y: -height - 4
        width: 66
        height: 22
        radius: 7
        visible: minimap.hud.ping >= 15

        Caption {
            anchors.centerIn: parent
            size: 13
            color: minimap.hud.ping > 250 ? "#ff8a80" : "white"
            text: minimap.hud.ping + " ms"
        }
    }
}
