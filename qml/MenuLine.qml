// A button, a choice between arrows, or a field to type in.
import QtQuick
import KartBattle

Rectangle {
    id: line

    required property MenuRow row
    required property Menus menus

    readonly property bool isField: row.kind === MenuRow.Field || row.kind === MenuRow.Secret
    readonly property bool isChoice: row.kind === MenuRow.Choice
    readonly property bool lit: row.current && !isField
    readonly property color ink: lit ? "#141a33" : "white"

    height: 44
    radius: 10
    color: lit ? "#ffc93c" : isField ? "#0d1126" : "#2c3458"
    border.width: isField ? 2 : 0
    border.color: row.current ? "#ffc93c" : "#2c3458"

    MouseArea {
        anchors.fill: parent
        hoverEnabled: true
        cursorShape: line.isField ? Qt.IBeamCursor : Qt.PointingHandCursor
        onPositionChanged: line.menus.point(line.row.index)
        onClicked: line.menus.click(line.row.index, line.isChoice && mouseX < value.x + value.width / 2 && mouseX > value.x - 40 ? -1 : 0)
    }

    Caption {
        id: label

        x: 16
        width: Math.min(implicitWidth, line.width - 48 - (line.isField || line.isChoice ? 0 : value.contentWidth + swatch.width))
        anchors.verticalCenter: parent.verticalCenter
        elide: Text.ElideRight
        size: 19
        color: line.ink
        text: line.row.label
    }

    Rectangle {
        id: swatch

        x: label.x + label.width + 10
        anchors.verticalCenter: parent.verticalCenter
        width: 18
        height: 18
        radius: 9
        color: line.row.swatch
        border.color: "#141a33"
        border.width: 2
        visible: line.row.swatch.a > 0
    }

    Caption {
        id: value

        x: line.width - width - (line.isChoice ? 36 : 16)
        width: line.isChoice ? line.width - 250 : line.width - 32
        anchors.verticalCenter: parent.verticalCenter
        horizontalAlignment: line.isChoice ? Text.AlignHCenter : Text.AlignRight
        elide: Text.ElideRight
        size: 17
        color: line.lit ? line.ink : line.isChoice ? "#ffc93c" : "#b4bcdb"
        text: line.isField ? "" : line.row.value

        Caption { x: -20; y: -8; size: 26; color: line.ink; text: "‹"; visible: line.isChoice }
        Caption { x: value.width + 10; y: -8; size: 26; color: line.ink; text: "›"; visible: line.isChoice }
    }

    TextInput {
        id: input

        x: label.x + label.width + 16
        width: line.width - x - 14
        height: line.height
        visible: line.isField
        focus: visible && line.row.current
        verticalAlignment: TextInput.AlignVCenter
        clip: true
        selectByMouse: true
        maximumLength: 256
        echoMode: line.row.kind === MenuRow.Secret ? TextInput.Password : TextInput.Normal
        color: "#ffc93c"
        font: value.font
        text: line.isField ? line.row.value : ""
        onTextEdited: line.menus.edit(line.row.index, text)

        Caption {
            anchors.verticalCenter: parent.verticalCenter
            size: 16
            font.weight: Font.DemiBold
            color: "#7d86a8"
            text: line.isField ? line.row.hint : ""
            visible: input.text === ""
        }
    }
}
