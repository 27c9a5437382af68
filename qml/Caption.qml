// The game's text. It is always plain, so a player's name can never be markup.
import QtQuick

Text {
    property int size: 18

    textFormat: Text.PlainText
    color: "white"
    font.family: "Manrope"
    font.weight: Font.ExtraBold
    font.pixelSize: size
}
