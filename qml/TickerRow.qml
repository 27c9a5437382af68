// A line of the kill feed or the chat.
import QtQuick
import KartBattle

Plate {
    id: line

    required property TickerLine modelData
    property int widest: 400

    width: words.width + 20
    height: words.height + 7
    radius: 7
    visible: modelData.text !== ""

    Row {
        id: words

        anchors.centerIn: parent
        spacing: 7

        Caption {
            id: lead

            width: Math.min(implicitWidth, 170)
            elide: Text.ElideRight
            size: 15
            color: line.modelData.leadColour
            text: line.modelData.lead
            visible: text !== ""
        }

        Icon { size: 21; source: line.modelData.icon }

        Caption {
            width: Math.min(implicitWidth, line.widest - lead.width - 27)
            wrapMode: Text.Wrap
            size: 15
            color: line.modelData.textColour
            text: line.modelData.text
        }
    }
}
