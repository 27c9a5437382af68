// For the shaders whose colours are premultiplied by their opacity.
import QtQuick3D

CustomMaterial {
    shadingMode: CustomMaterial.Unshaded
    sourceBlend: CustomMaterial.One
    destinationBlend: CustomMaterial.OneMinusSrcAlpha
}
