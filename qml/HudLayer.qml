// All that is shown while driving.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Item {
    id: overlay

    required property Hud hud

    Item {
        anchors.fill: parent
        visible: !overlay.hud.results

        Repeater {
            model: overlay.hud.racers
            delegate: NameTag {}
        }

        Pin {
            marker: overlay.hud.firstFlag

            Icon { x: -14; y: -36; size: 36; source: "image://art/icon/flag0" }
        }

        Pin {
            marker: overlay.hud.secondFlag

            Icon { x: -14; y: -36; size: 36; source: "image://art/icon/flag1" }
        }

        Pin {
            marker: overlay.hud.lock

            Rectangle {
                anchors.centerIn: parent
                width: 62
                height: 62
                radius: 12
                color: "transparent"
                border.color: "#ff5ff0"
                border.width: 4
            }
        }

        Crosshair {
            flare: overlay.hud.hitMarker
            x: overlay.hud.aim.x * overlay.width
            y: overlay.hud.aim.y * overlay.height
            visible: overlay.hud.driving
        }

        Threats {
            x: overlay.width / 2
            y: overlay.height * 0.62
            hud: overlay.hud
            visible: overlay.hud.driving
        }

        MatchClock {
            anchors.horizontalCenter: parent.horizontalCenter
            y: 14
            hud: overlay.hud
        }

        Column {
            x: 14
            y: 14
            spacing: 3

            Repeater {
                model: overlay.hud.news
                delegate: TickerRow {}
            }
        }

        Scoreboard {
            x: overlay.width - width - 14
            y: 14
            columnWidth: overlay.hud.crowd ? 256 : 232
            hud: overlay.hud
        }

        Minimap {
            x: overlay.width - width - 14
            y: overlay.height - height - 14
            hud: overlay.hud
        }

        Dashboard {
            x: 14
            y: overlay.height - height - 14
            hud: overlay.hud
            visible: overlay.hud.driving
        }

        Announcements {
            anchors.fill: parent
            hud: overlay.hud
        }

        ControlsCard {
            x: 14
            y: 150
            hud: overlay.hud
            visible: overlay.hud.showsCard
        }
    }
}
