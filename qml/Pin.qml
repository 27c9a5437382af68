// A point of the view at which something in the arena is, for its children to stand around.
import QtQuick
import KartBattle

Item {
    required property Marker marker

    x: parent ? marker.place.x * parent.width : 0
    y: parent ? marker.place.y * parent.height : 0
    scale: marker.scale
    visible: scale > 0
}
