// The words in the middle of the view: the banner, the countdown, warnings and advice.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

Item {
    id: words

    required property Hud hud

    Plate {
        anchors.horizontalCenter: parent.horizontalCenter
        y: 76
        width: banner.width + 56
        height: banner.height + 20
        radius: 14
        visible: words.hud.headline !== ""

        Column {
            id: banner

            anchors.centerIn: parent

            Caption {
                anchors.horizontalCenter: parent.horizontalCenter
                width: Math.min(implicitWidth, 520)
                elide: Text.ElideRight
                size: 34
                text: words.hud.headline
            }

            Caption {
                anchors.horizontalCenter: parent.horizontalCenter
                size: 17
                color: "#ffc93c"
                text: words.hud.detail
            }
        }
    }

    Repeater {
        model: ["#141a33", "#ffc93c"]

        delegate: Caption {
            required property string modelData
            required property int index

            anchors.horizontalCenter: parent.horizontalCenter
            anchors.horizontalCenterOffset: -5 * index
            y: 185 - 5 * index
            size: 130
            font.italic: true
            color: modelData
            text: words.hud.count
        }
    }

    Plate {
        anchors.horizontalCenter: parent.horizontalCenter
        y: 168
        width: warning.width + 36
        height: 40
        color: "#e6d81f2a"
        visible: words.hud.hunted

        Caption {
            id: warning

            anchors.centerIn: parent
            size: 21
            text: "MISSILE! Turn hard, or take cover"
        }
    }

    Plate {
        anchors.horizontalCenter: parent.horizontalCenter
        y: words.height - height - (words.width < 1250 ? 90 : 26)
        width: advice.width + 32
        height: 36
        visible: words.hud.advice !== ""

        Caption {
            id: advice

            anchors.centerIn: parent
            size: 15
            text: words.hud.advice
        }
    }
}
