// The arena with everything that is drawn over it.
pragma ComponentBehavior: Bound
import QtQuick
import KartBattle

FocusScope {
    id: root

    required property Stage stage
    required property Hud hud
    required property Menus menus

    readonly property bool inPlay: menus.page === Menus.Playing || menus.page === Menus.Chatting
                                   || menus.page === Menus.Results || menus.page === Menus.Watching

    // Shaders that the first frames can do without are left for after them.
    readonly property bool settled: hud.frame > 3

    focus: true
    Keys.onPressed: event => event.accepted = root.menus.press(event.key, event.isAutoRepeat)

    Rehearsal { x: 40; y: 40; frame: root.settled ? root.hud.frame : 0 }

    Scene {
        anchors.fill: parent
        stage: root.stage
        settled: root.settled
    }

    // The free camera's mouse.
    MouseArea {
        property point last

        function zoom(turn: real): void {
            root.stage.orbit(0, 0, Math.pow(0.999, turn));
        }

        anchors.fill: parent
        onPressed: last = Qt.point(mouseX, mouseY)
        onPositionChanged: {
            root.stage.orbit((last.x - mouseX) / 200, (mouseY - last.y) / 200, 1);
            last = Qt.point(mouseX, mouseY);
        }
        onWheel: wheel => zoom(wheel.angleDelta.y)
    }

    // Laid out for 720 lines, and scaled to the view.
    Item {
        id: sheet

        scale: Math.min(root.height / 720, root.width / 1100)
        transformOrigin: Item.TopLeft
        width: root.width / scale
        height: root.height / scale

        HudLayer {
            anchors.fill: parent
            visible: root.inPlay
            hud: root.hud
        }

        // These would slow the start, and most matches begin without them.
        Deferred {
            id: results

            needed: root.inPlay && root.hud.results

            ResultsPanel {
                anchors.fill: parent
                visible: results.needed
                hud: root.hud
                menus: root.menus
            }
        }

        // A crowd's short board leaves most out, so the match's menu has the whole one beside it.
        Deferred {
            id: wholeBoard

            needed: root.hud.crowd && root.menus.page === Menus.Paused

            Scoreboard {
                x: 566
                y: (sheet.height - height) / 2
                scale: Math.min(1, (sheet.width - x - 14) / width)
                transformOrigin: Item.Left
                visible: wholeBoard.needed
                hud: root.hud
                whole: true
                columnWidth: 268
                mostColumns: 3
                color: "#ea141a33"
            }
        }

        ChatBox {
            x: 14
            y: parent.height - height - 92
            visible: root.inPlay
            hud: root.hud
            menus: root.menus
        }

        Deferred {
            needed: !root.inPlay

            MenuPanel { anchors.fill: parent; visible: !root.inPlay; menus: root.menus }
        }
    }
}
