// A mesh and its copies: one draw call.
#pragma once

#include "app/view/instances.h"
#include "app/view/mesh.h"

#include <QQmlEngine>

namespace kb {

class Batch : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The stage has them")
    Q_PROPERTY(QQuick3DGeometry* mesh READ mesh CONSTANT)
    Q_PROPERTY(QQuick3DInstancing* copies READ table CONSTANT)

public:
    explicit Batch(const Vertices& model) : vertices(model), m_mesh(model) {}

    QQuick3DGeometry* mesh() { return &m_mesh; }
    QQuick3DInstancing* table() { return &copies; }

    const Vertices vertices;
    Instances copies;

private:
    Mesh m_mesh;
};

} // namespace kb
