// A health bar, which turns from green to red as it empties.
import QtQuick

Rectangle {
    id: meter

    required property real share

    color: "#99101426"
    radius: height / 2

    Rectangle {
        width: meter.width * meter.share
        height: meter.height
        radius: meter.radius
        color: meter.share > 0.6 ? "#46e26b" : meter.share > 0.3 ? "#ffc93c" : "#ff4d42"
    }
}
