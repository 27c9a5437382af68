// A name and a health bar over a kart.
import QtQuick
import KartBattle

Pin {
    id: tag

    required property Racer modelData

    marker: modelData.marker

    Plate {
        x: -width / 2
        y: -height
        width: Math.max(words.width + 16, 58)
        height: 30
        radius: 7

        Row {
            id: words

            anchors.horizontalCenter: parent.horizontalCenter
            y: 1
            spacing: 4

            Icon { y: 3; size: 14; source: tag.modelData.emblem }

            Caption {
                size: 14
                color: Qt.lighter(tag.modelData.colour, 1.25)
                text: tag.modelData.name
            }
        }

        Meter {
            x: 7
            y: 22
            width: parent.width - 14
            height: 4
            share: tag.modelData.health
        }
    }
}
