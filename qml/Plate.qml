// The dark backing of a HUD element or a menu.
import QtQuick

Rectangle {
    color: "#c8141a33"
    radius: 10
}
