// Turns a picture into the meshes, instance tables and camera that Scene.qml binds to.
#pragma once

#include "app/view/kart_rig.h"
#include "app/view/overlays.h"

namespace kb {

class Stage : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The arena view has one")
    Q_PROPERTY(QQuick3DGeometry* arena READ arena CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* light READ light CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* surroundings READ surroundings CONSTANT)
    Q_PROPERTY(QVector4D lightPlacement READ lightPlacement NOTIFY arenaChanged)
    Q_PROPERTY(QQuick3DTextureData* shadows READ shadows CONSTANT)
    Q_PROPERTY(QVector4D shadowPlacement READ shadowPlacement NOTIFY cameraMoved)
    Q_PROPERTY(QVector3D sun READ sun CONSTANT)
    Q_PROPERTY(QVector3D sunlight READ sunlight NOTIFY arenaChanged)
    Q_PROPERTY(QVector3D shade READ shade NOTIFY arenaChanged)
    Q_PROPERTY(QVector4D haze READ haze NOTIFY arenaChanged) // its colour, and its distance
    Q_PROPERTY(QVariantList models READ models CONSTANT)
    Q_PROPERTY(kb::Batch* rods READ rods CONSTANT)
    Q_PROPERTY(kb::Batch* ghosts READ ghosts CONSTANT)
    Q_PROPERTY(kb::Batch* sprites READ sprites CONSTANT)
    Q_PROPERTY(QVector3D eye READ eye NOTIFY cameraMoved)
    Q_PROPERTY(QQuaternion gaze READ gaze NOTIFY cameraMoved)
    Q_PROPERTY(float fieldOfView READ fieldOfView NOTIFY cameraMoved)
    Q_PROPERTY(bool shadowMap MEMBER m_useShadowMap NOTIFY qualityChanged)
    Q_PROPERTY(bool inSoftware MEMBER inSoftware CONSTANT)
    Q_PROPERTY(bool antialiased MEMBER m_antialiased NOTIFY qualityChanged)

public:
    Stage();

    // The seconds are real ones; the picture has the match's own.
    void show(const Picture& picture, const CameraControls& controls, float seconds);
    void setQuality(bool shadowMap, bool antialiased);
    Q_INVOKABLE void orbit(float yaw, float pitch, float zoom) { m_camera.orbit(yaw, pitch, zoom); }

    const Viewpoint& viewpoint() const { return m_camera.viewpoint(); }
    OverlayChoice& overlays() { return m_overlays.choice; }

    QQuick3DGeometry* arena() { return &m_arenaMesh; }
    QQuick3DTextureData* light() { return &m_light.sun; }
    QQuick3DTextureData* surroundings() { return &m_light.surroundings; }
    QVector4D lightPlacement() const { return m_light.placement(); }
    QQuick3DTextureData* shadows() { return &m_shadows; }
    QVector4D shadowPlacement() const { return m_shadows.placement(); }
    static QVector3D sun() { return toQt(kSun); }
    QVector3D sunlight() const { return toQt(channelsOf(m_sky.sunlight)); }
    QVector3D shade() const { return toQt(channelsOf(m_sky.shade)); }
    QVector4D haze() const { return {toQt(channelsOf(m_sky.horizon)), m_sky.haze}; }
    QVariantList models();
    Batch* rods() { return &m_rods; }
    Batch* ghosts() { return &m_ghosts; }
    Batch* sprites() { return &m_sprites; }
    QVector3D eye() const { return toQt(viewpoint().eye); }
    QQuaternion gaze() const
    {
        return QQuaternion::fromDirection(toQt(-viewpoint().forward()), toQt(kUp));
    }
    float fieldOfView() const { return viewpoint().fieldOfView; }

    bool inSoftware = false; // set before the scene is loaded

signals:
    void arenaChanged();
    void cameraMoved();
    void qualityChanged();

private:
    void setArena(const std::shared_ptr<const Arena>& arena);
    void clearEffects();
    void react(const Event& event, const Picture& picture);
    void draw(const Picture& picture);

    std::shared_ptr<const Arena> m_arena;
    Sky m_sky;
    Mesh m_arenaMesh;
    BakedLight m_light;
    ShadowMap m_shadows;
    std::deque<Batch> m_models;
    Batch m_rods;
    Batch m_ghosts;
    Batch m_sprites;
    bool m_useShadowMap = false;
    bool m_antialiased = false;

    Camera m_camera;
    Particles m_particles;
    SkidMarks m_skidMarks;
    Debris m_debris;
    Overlays m_overlays;
    std::array<KartRig, kMaxSeats> m_rigs;
    std::vector<DrawnShot> m_lastShots;
    Moment m_lastTime;
    float m_spin = 0;
};

} // namespace kb
