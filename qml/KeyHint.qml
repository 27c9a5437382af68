// A key and what it does.
import QtQuick

Row {
    id: hint

    required property string key
    required property string action

    spacing: 6

    Rectangle {
        width: keyText.width + 12
        height: 21
        radius: 5
        color: "#f6f1e7"

        Caption {
            id: keyText

            anchors.centerIn: parent
            size: 13
            color: "#141a33"
            text: hint.key
        }
    }

    Caption {
        height: 21
        verticalAlignment: Text.AlignVCenter
        size: 14
        text: hint.action
    }
}
