// The controls, for someone who plays for the first time.
import QtQuick
import KartBattle

Plate {
    id: card

    required property Hud hud

    // In the order of Control.
    function keyAt(index: int): string {
        return hud.controls[index] ?? "";
    }

    width: hints.width + 32
    height: hints.height + 28
    radius: 14

    Column {
        id: hints

        anchors.centerIn: parent
        spacing: 8

        Caption { size: 19; color: "#ffc93c"; text: "Controls" }
        KeyHint { key: card.keyAt(0) + "  " + card.keyAt(1); action: "Throttle, brake" }
        KeyHint { key: card.keyAt(2) + "  " + card.keyAt(3); action: "Steer" }
        KeyHint { key: card.keyAt(5); action: "Fire" }
        KeyHint { key: card.keyAt(6); action: "Use an item" }
        KeyHint { key: card.keyAt(4); action: "Drift; a long one boosts" }
        KeyHint { key: card.keyAt(7); action: "Look back" }
        KeyHint { key: card.keyAt(8); action: "Reset when stuck" }
        KeyHint { key: card.hud.menuKey; action: "Menu" }
    }
}
