// Something in the arena that the HUD points at, in the view and on the minimap.
#pragma once

#include "app/view/camera.h"

#include <QQmlEngine>

namespace kb {

struct Lens {
    const Viewpoint& viewpoint;
    float aspect;

    // Degrees to the right of straight ahead.
    double bearingOf(Vec3 point, Vec3 from) const
    {
        return wrapped(headingOf(viewpoint.forward()) - headingOf(point - from)) / kDegree;
    }
};

class Marker : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The HUD has them")
    Q_PROPERTY(QPointF place MEMBER m_place NOTIFY moved) // as shares of the view
    Q_PROPERTY(double scale MEMBER m_scale NOTIFY moved)  // 0 if it is not in the view
    Q_PROPERTY(QPointF mapPlace MEMBER m_mapPlace NOTIFY moved)
    Q_PROPERTY(double mapTurn MEMBER m_mapTurn NOTIFY moved) // degrees
    Q_PROPERTY(bool onMap MEMBER m_onMap NOTIFY moved)

public:
    enum class Sight : uint8_t {
        Never,
        WhenSeen,
        Always, // held at the edge of the view, on the side where it is
    };

    void show(std::optional<Vec3> point, float heading, Sight sight, const Picture& picture,
              const Lens& lens);

signals:
    void moved();

private:
    QPointF m_place;
    double m_scale = 0;
    QPointF m_mapPlace;
    double m_mapTurn = 0;
    bool m_onMap = false;
};

} // namespace kb
