// Behind the scene, and gone after the first frames. It has Qt prepare the letters and shaders that
// the HUD needs in a fight, where each would otherwise cost a hitch on its first use.
import QtQuick

Item {
    id: rehearsal

    required property int frame

    readonly property string letters: "0123456789etaoinsrhldcumfpgwybvkxjqz!:,.ETAOINSRHLDCUMFPGWYBVKXJQZ"

    visible: frame > 0 && frame < letters.length

    Crosshair { flare: 0.5 }
    Icon { size: 20; rotation: 30; opacity: 0.5; source: "image://art/icon/danger" }
    Icon { size: 20; rotation: 30; source: "image://art/icon/danger" }
    // Software GL has shaders of their own for textures whose size is a power of two.
    Icon { size: 16; source: "image://art/icon/danger" }
    Icon { size: 16; rotation: 30; source: "image://art/icon/danger" }
    Caption { text: rehearsal.letters.substring(0, rehearsal.frame) }
}
