// One of the game's own pictures, sharp at any scale of the view.
import QtQuick

Image {
    required property int size

    width: size
    height: size
    visible: status === Image.Ready
    sourceSize.width: 2 * size
    sourceSize.height: 2 * size
    mipmap: true
}
