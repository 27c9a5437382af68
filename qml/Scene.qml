// The 3D scene: a draw call for the arena, and one for each kind of repeated thing.
pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import KartBattle

View3D {
    id: view

    required property Stage stage
    required property bool settled

    // Drawing straight into the window saves a copy of every frame, but cannot be antialiased.
    // Underlay would do that too, but draws every frame twice.
    renderMode: stage.antialiased ? View3D.Offscreen : View3D.Inline

    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        tonemapMode: SceneEnvironment.TonemapModeNone
        // In software, multisampling triples the frame time, so a larger picture is scaled down.
        antialiasingMode: !view.stage.antialiased ? SceneEnvironment.NoAA
                        : view.stage.inSoftware ? SceneEnvironment.SSAA : SceneEnvironment.MSAA
        antialiasingQuality: view.stage.inSoftware ? SceneEnvironment.Medium : SceneEnvironment.High
    }

    PerspectiveCamera {
        position: view.stage.eye
        rotation: view.stage.gaze
        fieldOfView: view.stage.fieldOfView
        clipNear: 0.3
        clipFar: 2000
    }

    component MapTexture: Texture {
        tilingModeHorizontal: Texture.ClampToEdge
        tilingModeVertical: Texture.ClampToEdge
    }

    // Before the materials, which must outlive them: Qt 6.4 would call into a dead one.
    MapTexture { id: lightTexture; textureData: view.stage.light }
    MapTexture { id: surroundingsTexture; textureData: view.stage.surroundings }
    MapTexture { id: shadowTexture; textureData: view.stage.shadows }

    SunlitMaterial {
        id: modelMaterial

        vertexShader: "model.vert"
        fragmentShader: "model.frag"
        sun: view.stage.sun
        sunlight: view.stage.sunlight
        shade: view.stage.shade
        lightPlacement: view.stage.lightPlacement
        light.texture: lightTexture
    }

    component ArenaMaterial: SunlitMaterial {
        required property Stage stage

        vertexShader: "arena.vert"
        sun: stage.sun
        sunlight: stage.sunlight
        shade: stage.shade
        haze: stage.haze
        lightPlacement: stage.lightPlacement
        shadowPlacement: stage.shadowPlacement
    }

    // Software GL pays for both sides of a branch, so the shadow map has a shader of its own.
    ArenaMaterial {
        id: bakedOnly

        stage: view.stage
        fragmentShader: "arena-0.frag"
        light.texture: lightTexture
        surroundings.texture: surroundingsTexture
    }

    ArenaMaterial {
        id: withShadowMap

        stage: view.stage
        fragmentShader: "arena-1.frag"
        light.texture: lightTexture
        surroundings.texture: surroundingsTexture
        shadows.texture: shadowTexture
    }

    Model {
        geometry: view.stage.arena
        materials: [view.stage.shadowMap ? withShadowMap : bakedOnly]
    }

    Repeater3D {
        model: view.stage.models

        delegate: BatchModel {
            required property Batch modelData

            batch: modelData
            materials: [modelMaterial]
        }
    }

    BlendedMaterial {
        id: ghostMaterial

        vertexShader: "ghost.vert"
        fragmentShader: "ghost.frag"
    }

    BatchModel {
        visible: view.settled
        batch: view.stage.rods
        materials: [ghostMaterial]
    }

    BatchModel {
        visible: view.settled
        batch: view.stage.ghosts
        materials: [ghostMaterial]
    }

    BatchModel {
        batch: view.stage.sprites
        materials: BlendedMaterial {
            vertexShader: "sprite.vert"
            fragmentShader: "sprite.frag"
            cullMode: Material.NoCulling
        }
    }
}
