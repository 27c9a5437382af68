// The kart's health, and the item that it holds.
import QtQuick
import KartBattle

Plate {
    id: dashboard

    required property Hud hud

    width: hud.itemsAreOn ? 330 : 254
    height: 68
    radius: 14

    Caption {
        x: 14
        y: 3
        size: 27
        text: dashboard.hud.health
    }

    Meter {
        x: 14
        y: 42
        width: 226
        height: 14
        share: dashboard.hud.healthShare
    }

    Row {
        x: 240 - width
        y: 12
        visible: dashboard.hud.itemName !== ""

        KeyHint {
            key: dashboard.hud.controls[6] ?? ""
            action: dashboard.hud.itemName
        }
    }

    Rectangle {
        x: 260
        y: 4
        width: 66
        height: 60
        radius: 11
        color: dashboard.hud.itemIcon !== "" ? "#4a5794" : "#55101426"
        visible: dashboard.hud.itemsAreOn

        Icon {
            anchors.centerIn: parent
            size: 54
            source: dashboard.hud.itemIcon
        }
    }
}
