// Arrows around the kart, toward whoever has just hurt it and toward a missile that follows it.
import QtQuick
import KartBattle

Item {
    id: threats

    required property Hud hud

    Item {
        rotation: threats.hud.hurtBearing
        opacity: threats.hud.hurtFlash
        visible: opacity > 0

        Icon { x: -50; y: -225; size: 100; source: "image://art/icon/danger" }
    }

    Item {
        rotation: threats.hud.missileBearing
        visible: threats.hud.hunted

        Icon { x: -32; y: -190; size: 64; rotation: 135; source: "image://art/icon/missile" }
    }
}
