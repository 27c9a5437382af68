// For the shaders that light themselves from the sun and the baked light.
import QtQuick
import QtQuick3D

CustomMaterial {
    property vector3d sun
    property vector3d sunlight
    property vector3d shade
    property vector4d haze
    property vector4d lightPlacement
    property vector4d shadowPlacement
    property TextureInput light: TextureInput {}
    property TextureInput surroundings: TextureInput {}
    property TextureInput shadows: TextureInput {}

    shadingMode: CustomMaterial.Unshaded
}
