// The time left, between the teams' scores if there are teams.
import QtQuick
import KartBattle

Plate {
    id: clock

    required property Hud hud

    width: parts.width + 36
    height: 48

    Row {
        id: parts

        anchors.centerIn: parent
        spacing: 10

        Icon { y: 9; size: 22; source: clock.hud.teams ? "image://art/icon/team0" : "" }
        Caption { size: 29; color: "#ffa066"; text: clock.hud.firstScore; visible: clock.hud.teams }

        Caption {
            width: Math.max(implicitWidth, 84)
            horizontalAlignment: Text.AlignHCenter
            size: 29
            text: clock.hud.clock
        }

        Caption { size: 29; color: "#70baff"; text: clock.hud.secondScore; visible: clock.hud.teams }
        Icon { y: 9; size: 22; source: clock.hud.teams ? "image://art/icon/team1" : "" }
    }
}
