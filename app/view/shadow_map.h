// The shadows of what moves, as the sun sees them, drawn anew each frame for the ground near the
// camera. It needs no heights: only sunlit things are drawn into it, and whatever lies on the same
// ray beyond the first surface is in the arena's own shadow already.
#pragma once

#include "app/view/camera.h"
#include "app/view/mesh.h"

#include <QMatrix4x4>
#include <QQuick3DTextureData>

namespace kb {

class ShadowMap : public QQuick3DTextureData {
public:
    ShadowMap();

    void begin(const Viewpoint& viewpoint);
    bool covers(Vec3 point) const;
    void cast(const Vertices& model, const QMatrix4x4& transform);
    void end();

    // From the world to the map: x, z and y of its origin, and one over its width.
    QVector4D placement() const;

private:
    Vec3 inCells(Vec3 point) const;

    Vec3 m_origin;
    QByteArray m_texels;
};

} // namespace kb
