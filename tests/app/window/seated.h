// The real window in this process, with real keys and a real mouse to work it.
#pragma once

#include "app/window/main_window.h"
#include "desktop.h"
#include "shell/files.h"

#include <QApplication>

#define EVENTUALLY(condition)                                                                      \
    QVERIFY2(QTest::qWaitFor([&] { return bool(condition); }, kPatienceMs), #condition)

namespace kb {

inline void pointAt(const QWidget* widget, QPoint place)
{
    place = widget->mapToGlobal(place);
    xdotool(QString("mousemove %1 %2").arg(place.x()).arg(place.y()));
}

inline void click(const QWidget* widget, int x = 8)
{
    pointAt(widget, {x, widget->height() / 2});
    xdotool("click 1");
}

inline void drag(const QWidget* widget, QPoint from, QPoint to)
{
    pointAt(widget, from);
    xdotool("mousedown 1");
    for (int step = 1; step <= 5; ++step) {
        pointAt(widget, from + (to - from) * step / 5);
    }
    xdotool("mouseup 1");
}

inline PlayOptions aloneOnTheFlat()
{
    return {.match = {readArena(flatArena(), "flat")}, .bots = 0};
}

// On the title screen.
struct App {
    explicit App(Layout layout = Layout::Play, const PlayOptions& options = aloneOnTheFlat(),
                 QSize size = {640, 360})
        : window(settings, options, size)
    {
        window.open(layout, true);
        std::ignore = QTest::qWaitFor(
            [] {
                return QGuiApplication::focusWindow() && QGuiApplication::focusWindow()->parent();
            },
            kPatienceMs);
    }

    const Picture& picture() const { return director.picture(); }
    bool isDriving() const { return picture().showsOwnKart() && kart().onTrack(); }
    // As the server has it.
    const Kart& kart() const { return picture().confirmed.karts.at(picture().own); }
    bool holds(const Input& input) const
    {
        return kart().input.steer == input.steer && kart().input.throttle == input.throttle;
    }

    // Null if the page has no such row.
    const MenuRow* findRow(const QString& label) const
    {
        for (const QVariant& each : menus.rows()) {
            if (const auto* row = each.value<MenuRow*>(); row->label() == label) {
                return row;
            }
        }
        return nullptr;
    }

    QString getRowValue(const QString& label) const
    {
        return findRow(label) ? findRow(label)->value() : QString();
    }

    // Goes down the menu by keys until it is on this line.
    void goTo(const QString& label) const
    {
        const auto current = [&] {
            return menus.current() ? menus.current()->look.label : QString();
        };
        for (int presses = 0; current() != label; ++presses) {
            QVERIFY2(presses < 20, qPrintable("No line " + label));
            const QString before = current();
            xdotool("key Down");
            EVENTUALLY(current() != before);
        }
    }

    void choose(const QString& label, Menus::Page leadsTo) const
    {
        goTo(label);
        xdotool("key Return");
        EVENTUALLY(menus.page() == leadsTo);
    }

    TestSettings settings;
    MainWindow window;
    Director& director = window.director();
    Menus& menus = window.view().menus();
};

// Driving, on a desktop of its own.
struct Seated : Desktop, App {
    explicit Seated(Layout layout = Layout::Play, const PlayOptions& options = aloneOnTheFlat(),
                    QSize size = {640, 360})
        : App(layout, options, size)
    {
        director.play();
        std::ignore = QTest::qWaitFor([this] { return isDriving(); }, kPatienceMs);
    }
};

} // namespace kb
