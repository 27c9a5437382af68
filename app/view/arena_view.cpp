#include "app/view/arena_view.h"

#include "app/hud/art.h"
#include "shell/steady_clock.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QQmlEngine>
#include <QQuickView>
#include <QScreen>

namespace kb {
namespace {

constexpr std::chrono::milliseconds kHiddenInterval{250};
constexpr std::chrono::milliseconds kFocusDelay{50};
constexpr float kLongestStep = 0.1F;

enum class Renderer : uint8_t { Missing, Software, Hardware };

Renderer probeRenderer()
{
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        return Renderer::Missing;
    }
    const QByteArray name(
        reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    return name.contains("llvmpipe") || name.contains("softpipe") ? Renderer::Software
                                                                  : Renderer::Hardware;
}

} // namespace

ArenaView::ArenaView(QSize wanted) : m_wanted(wanted)
{
    setMinimumSize(480, 270);
    m_nextPicture.setSingleShot(true);
    m_nextPicture.setTimerType(Qt::PreciseTimer);
    connect(&m_nextPicture, &QTimer::timeout, this, [this] {
        m_nextPicture.start(kHiddenInterval);
        emit pictureWanted();
    });
    m_nextPicture.start(0);
}

void ArenaView::loadScene()
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    const Renderer renderer = probeRenderer();
    if (renderer == Renderer::Missing) {
        const QString why = "The arena cannot be drawn: no OpenGL driver works on this display. On "
                            "Debian, install libgl1-mesa-dri.";
        layout->addWidget(new QLabel(why), 0, Qt::AlignCenter);
        QTimer::singleShot(0, this, [this, why] { emit failed(why); });
        return;
    }
    m_stage.inSoftware = renderer == Renderer::Software;
    m_autoQuality = AutoQuality(m_stage.inSoftware ? Quality::Medium : Quality::High);
    emit pictureWanted(); // so that the scene is built once, for what it will show
    m_view = new QQuickView;
    m_view->setResizeMode(QQuickView::SizeRootObjectToView);
    m_view->setColor(QColor(Sky{}.horizon));
    m_view->engine()->addImportPath(":/qml");
    m_view->engine()->addImageProvider("art", new Art(m_hud.arena()));
    m_view->setInitialProperties({{"stage", QVariant::fromValue(&m_stage)},
                                  {"hud", QVariant::fromValue(&m_hud)},
                                  {"menus", QVariant::fromValue(&m_menus)}});
    m_view->setSource(QUrl("qrc:/qml/KartBattle/Main.qml"));
    if (m_view->status() == QQuickView::Error) {
        QTimer::singleShot(0, this, [this] {
            emit failed("The arena cannot be drawn: " + m_view->errors().value(0).toString());
        });
    }
    m_container = createWindowContainer(m_view);
    m_container->setAttribute(Qt::WA_OpaquePaintEvent); // nothing under it need be painted
    setFocusPolicy(Qt::StrongFocus);
    layout->addWidget(m_container);
    connect(qApp, &QGuiApplication::focusWindowChanged, this, &ArenaView::claimKeys);

    // The next picture is made when the last is on screen, so this thread never waits for the GPU.
    connect(m_view, &QQuickWindow::frameSwapped, this, &ArenaView::noteFrame, Qt::QueuedConnection);
    watchForOwnKart();
}

// Both signals come on the render thread, the first while this one waits. A frame that was begun
// before the picture came is not taken for it.
void ArenaView::watchForOwnKart()
{
    const auto watch = std::make_shared<QMetaObject::Connection>();
    *watch = connect(
        m_view, &QQuickWindow::afterSynchronizing, this,
        [this, watch] {
            if (m_showsOwnKart) {
                connect(m_view, &QQuickWindow::frameSwapped, this, &ArenaView::ownKartAppeared,
                        Qt::SingleShotConnection);
                disconnect(*watch);
            }
        },
        Qt::DirectConnection);
}

// The view goes first, as its scene is bound to the members.
ArenaView::~ArenaView()
{
    delete m_container;
}

void ArenaView::takeKeys()
{
    if (!m_view || QGuiApplication::focusWindow() != m_view) {
        setFocus();
    }
}

void ArenaView::focusInEvent(QFocusEvent* /*event*/)
{
    claimKeys();
}

// A key that comes before the scene has the focus is not lost.
void ArenaView::keyPressEvent(QKeyEvent* event)
{
    event->setAccepted(m_menus.press(event->key(), event->isAutoRepeat()));
    claimKeys();
}

// The window manager gives the keys to the outer window, and Qt's container does not hand them on.
// The wait lets a click on another widget have them instead.
void ArenaView::claimKeys()
{
    QTimer::singleShot(kFocusDelay, this, [this] {
        const QWidget* focus = QApplication::focusWidget();
        const bool unclaimed = focus ? focus == this || isAncestorOf(focus) || !focus->isVisible()
                                     : !QApplication::activePopupWidget();
        if (m_view && unclaimed && QGuiApplication::focusWindow() == window()->windowHandle()) {
            m_view->requestActivate();
        }
    });
}

void ArenaView::noteFrame()
{
    const Time now = steadyNow();
    if (!std::exchange(m_awaitingFrame, false)) {
        return; // the same picture again, as after a resize
    }
    if (const std::optional<Time> last = std::exchange(m_lastSwap, now)) {
        if (m_quality == Quality::Auto && m_autoQuality.note(now - *last)) {
            applyQuality();
        }
        emit frameDrawn(now - *last);
    }
    // Without vertical sync, frames that the screen cannot show would only burn the processor.
    const Time shortest(0.9 / std::max(screen()->refreshRate(), 60.0));
    m_nextPicture.start(timerDelayUntil(m_lastShown + shortest));
}

void ArenaView::setQuality(Quality quality)
{
    m_quality = quality;
    applyQuality();
}

void ArenaView::applyQuality()
{
    const Quality level = m_quality == Quality::Auto ? m_autoQuality.level() : m_quality;
    m_stage.setQuality(level >= Quality::Medium, level == Quality::High);
}

void ArenaView::show(const Picture& picture, const CameraControls& camera, const Hints& hints)
{
    const Time now = steadyNow();
    const float seconds =
        std::min(float((now - std::exchange(m_lastShown, now)).count()), kLongestStep);
    if (!m_view || !m_view->isExposed()) {
        m_lastSwap.reset(); // time spent hidden is no slow frame
    }
    m_awaitingFrame = true;
    m_showsOwnKart = picture.showsOwnKart();
    m_stage.show(picture, camera, seconds);
    m_hud.show(picture, hints, {m_stage.viewpoint(), float(width()) / float(height())});
}

} // namespace kb
