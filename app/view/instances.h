// Copies of one mesh, each with its own place and colour, drawn in one call and refilled each
// frame.
#pragma once

#include "app/view/palette.h"

#include <QMatrix4x4>
#include <QQuick3DInstancing>

namespace kb {

// The transform that takes the axes to these, and the origin there.
inline QMatrix4x4 placement(Vec3 origin, Vec3 x, Vec3 y, Vec3 z)
{
    return {x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z, 0, 0, 0, 1};
}

inline QMatrix4x4 facing(Vec3 origin, Vec3 forward, Vec3 up = kUp)
{
    const Vec3 right = normalized(cross(forward, up), {1, 0, 0});
    return placement(origin, right, up, cross(right, up));
}

class Instances : public QQuick3DInstancing {
public:
    // What the data means is up to the shader.
    void add(const QMatrix4x4& transform, Vec3 colour, float opacity = 1, QVector4D data = {})
    {
        m_entries.push_back(
            {transform.row(0), transform.row(1), transform.row(2), {toQt(colour), opacity}, data});
    }

    // For model.vert. Quick 3D tints every vertex with an instance's colour, so paint goes as data.
    void addPainted(const QMatrix4x4& transform, Vec3 paint, float flash = 0)
    {
        add(transform, {1, 1, 1}, 1, {toQt(paint), flash});
    }

    // What was added since the last flush is what is drawn.
    void flush()
    {
        if (!m_entries.empty() || m_shown.size() != 1 || !m_shown[0].row0.isNull()) {
            m_shown.swap(m_entries);
            m_entries.clear();
            // Quick 3D draws an empty table as one plain copy, so it gets one of no size.
            m_shown.resize(std::max<size_t>(m_shown.size(), 1));
            markDirty();
        }
    }

protected:
    QByteArray getInstanceBuffer(int* count) override
    {
        *count = int(m_shown.size());
        return {reinterpret_cast<const char*>(m_shown.data()),
                qsizetype(m_shown.size() * sizeof(InstanceTableEntry))};
    }

private:
    std::vector<InstanceTableEntry> m_entries;
    std::vector<InstanceTableEntry> m_shown{1};
};

} // namespace kb
