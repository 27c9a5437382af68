#include "app/input/key_router.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWidget>
#include <QWindow>

namespace kb {
namespace {

bool isMeantForWidgets(const QKeyEvent& key, const QObject& window)
{
    const QWidget* focus = QApplication::focusWidget();
    const bool typing =
        focus && focus->inherits("QLineEdit") && focus->window()->windowHandle() == &window;
    return typing || QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
           key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

// The menus and the window's shortcuts need these.
bool isReserved(int key)
{
    return key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter ||
           key == Qt::Key_Control || key == Qt::Key_Alt || key == Qt::Key_Meta ||
           (key >= Qt::Key_F1 && key <= Qt::Key_F35);
}

} // namespace

KeyRouter::KeyRouter(const Bindings& bindings) : m_bindings(bindings)
{
    qApp->installEventFilter(this);
    // The releases will go to another program.
    connect(qApp, &QGuiApplication::applicationStateChanged, this,
            [this](Qt::ApplicationState state) {
                if (state != Qt::ApplicationActive) {
                    letGo();
                    m_outlived.clear();
                }
            });
}

void KeyRouter::setLatch(InputLatch* latch)
{
    if (latch != m_latch) {
        letGo();
        m_latch = latch;
    }
}

void KeyRouter::letGo()
{
    m_outlived.unite({m_down.keyBegin(), m_down.keyEnd()});
    m_down.clear();
    if (m_latch) {
        m_latch->releaseKeys();
    }
}

bool KeyRouter::eventFilter(QObject* watched, QEvent* event)
{
    // Every key goes to a window first, and only then to what is in it.
    const bool pressed = event->type() == QEvent::KeyPress;
    if ((!pressed && event->type() != QEvent::KeyRelease) || !watched->isWindowType()) {
        return false;
    }
    const auto& key = *static_cast<QKeyEvent*>(event);
    const KeyPosition position = key.nativeScanCode() - kScanCodeOffset;
    emit used();
    // An arrow held as a menu opens must not repeat its way through the menu, or a slider.
    if (!key.isAutoRepeat()) {
        m_outlived.remove(position);
    } else if (!m_latch && m_outlived.contains(position)) {
        return true;
    }
    if (m_capturing && pressed && !isReserved(key.key())) {
        emit captured(position);
        return true;
    }
    const std::optional<Control> control = m_bindings.controlOf(position);
    const bool held = m_down.contains(position);
    if (!m_latch || (!held && (!control || isMeantForWidgets(key, *watched)))) {
        return false;
    }
    if (pressed && !held) {
        m_down.insert(position, *control);
        m_latch->press(*control);
    } else if (!pressed && held && !key.isAutoRepeat()) {
        m_latch->release(m_down.take(position));
    }
    return true;
}

} // namespace kb
