// Flat-shaded triangles with a colour each, as geometry for Quick 3D.
#pragma once

#include "arena/arena.h"

#include <QQuick3DGeometry>
#include <QVector3D>

namespace kb {

// What the last three attributes mean is up to the shader.
struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec3 colour;
    float style = 0;
    std::array<float, 2> uv{};
    std::array<float, 2> extra{};
};

using Vertices = std::vector<Vertex>;

class Mesh : public QQuick3DGeometry {
public:
    explicit Mesh(const Vertices& vertices = {}) { set(vertices); }

    void set(const Vertices& vertices)
    {
        Box bounds{{}, {}};
        for (const Vertex& vertex : vertices) {
            bounds.include(vertex.position);
        }
        clear();
        setVertexData({reinterpret_cast<const char*>(vertices.data()),
                       qsizetype(vertices.size() * sizeof(Vertex))});
        setStride(sizeof(Vertex));
        setBounds({bounds.low.x, bounds.low.y, bounds.low.z},
                  {bounds.high.x, bounds.high.y, bounds.high.z});
        addAttribute(Attribute::PositionSemantic, offsetof(Vertex, position), Attribute::F32Type);
        addAttribute(Attribute::NormalSemantic, offsetof(Vertex, normal), Attribute::F32Type);
        addAttribute(Attribute::ColorSemantic, offsetof(Vertex, colour), Attribute::F32Type);
        addAttribute(Attribute::TexCoord0Semantic, offsetof(Vertex, uv), Attribute::F32Type);
        addAttribute(Attribute::TexCoord1Semantic, offsetof(Vertex, extra), Attribute::F32Type);
        update();
    }
};

} // namespace kb
