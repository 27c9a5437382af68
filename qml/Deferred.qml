// Its child is made when it is first needed. Qt 6.4's Loader cannot make a bound component.
import QtQuick

Repeater {
    required property bool needed

    model: 0
    onNeededChanged: model = 1
}
