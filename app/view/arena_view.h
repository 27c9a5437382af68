// The Quick 3D view in the middle of the window: the scene, the HUD and the menus.
#pragma once

#include "app/hud/hud.h"
#include "app/menus/menus.h"
#include "app/view/auto_quality.h"
#include "app/view/stage.h"
#include "net/client/tally.h"

#include <QTimer>
#include <QWidget>

class QQuickView;

namespace kb {

class ArenaView : public QWidget {
    Q_OBJECT

public:
    explicit ArenaView(QSize wanted);
    ~ArenaView() override;

    // Before it is shown. It takes a while, so whatever can go on beside it should begin first.
    void loadScene();
    // In answer to pictureWanted.
    void show(const Picture& picture, const CameraControls& camera, const Hints& hints);
    void setQuality(Quality quality);
    const Viewpoint& viewpoint() const { return m_stage.viewpoint(); }
    // Unless the scene has them already: passing through this widget would lose a few.
    void takeKeys();
    Hud& hud() { return m_hud; }

    Menus& menus() { return m_menus; }
    OverlayChoice& overlays() { return m_stage.overlays(); }
    QSize sizeHint() const override { return m_wanted; }

signals:
    // Once a frame, and now and then while the view is hidden.
    void pictureWanted();
    void frameDrawn(kb::Time took);
    // Once, when the first frame with the player's own kart on the track is on the screen.
    void ownKartAppeared();
    void failed(const QString& why);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void claimKeys();
    void watchForOwnKart();
    void noteFrame();
    void applyQuality();

    QSize m_wanted;
    Stage m_stage;
    Hud m_hud;
    Menus m_menus;
    QQuickView* m_view = nullptr; // owned by its container
    QWidget* m_container = nullptr;
    QTimer m_nextPicture;
    bool m_awaitingFrame = false;
    bool m_showsOwnKart = false;
    std::optional<Time> m_lastSwap;
    Time m_lastShown{};
    Quality m_quality = Quality::Auto;
    AutoQuality m_autoQuality;
};

} // namespace kb
