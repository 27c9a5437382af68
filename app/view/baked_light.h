// The arena's sun and ambient shadow, baked into two textures of heights, so that the same lookups
// serve floors, walls and karts.
#pragma once

#include "arena/arena.h"

#include <QQuick3DTextureData>
#include <QVector4D>

namespace kb {

class BakedLight {
public:
    void bake(const Arena& arena);

    // From the world to the maps: x, z and y of their origin, and one over their width.
    QVector4D placement() const { return {m_origin.x, m_origin.z, m_origin.y, 1 / m_width}; }
    bool isSunlit(Vec3 point) const;

    QQuick3DTextureData sun;          // the first thing that each of its rays meets
    QQuick3DTextureData surroundings; // as seen from above, which darkens corners

private:
    Vec3 m_origin;
    float m_width = 1;
};

} // namespace kb
