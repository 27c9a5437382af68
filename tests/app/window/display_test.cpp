// The real app on displays of other scales, and on one that cannot draw it.

#include "app/view/auto_quality.h"
#include "app/view/palette.h"
#include "desktop.h"
#include "support/checks.h"

#include <QGuiApplication>
#include <QScreen>

using namespace kb;

namespace {

// Around the pixels of a colour, within a part of the picture given as shares of its size.
QRect extentOf(const QImage& image, const QRectF& part,
               const std::function<bool(const QColor&)>& matches)
{
    const QRect area = QTransform::fromScale(image.width(), image.height()).mapRect(part).toRect();
    QRect extent;
    for (int y = area.top(); y < area.bottom(); ++y) {
        for (int x = area.left(); x < area.right(); ++x) {
            extent |= matches(image.pixelColor(x, y)) ? QRect(x, y, 1, 1) : QRect();
        }
    }
    return extent;
}

} // namespace

class DisplayTest : public QObject {
    Q_OBJECT

private slots:
    void theViewFillsItsAreaAndANameTagSitsOnItsKart_data()
    {
        QTest::addColumn<double>("scale");
        for (const double scale : {1.0, 1.25, 1.5, 2.0}) {
            QTest::addRow("%g", scale) << scale;
        }
    }

    void theViewFillsItsAreaAndANameTagSitsOnItsKart()
    {
        QFETCH(double, scale);
        const Desktop desktop;
        const RunningServer server;
        // A grey floor, and the two karts side by side and one ahead.
        const std::string arena =
            boxAt({0, -1, 0}, {900, 1, 900}) +
            "[[spawn]]\nat = [0, 0, 0]\nrepeat = 2\nstep = [6, 0, 0]\nturn = 0\n" +
            "[sky]\nclouds = 0\nzenith = '#808080'\nhorizon = '#808080'\n";
        Visitor other(server.address("/new"), {2, 0, arena});
        QTRY_VERIFY_WITH_TIMEOUT(other.isSeated() && other.kart(0).onTrack(), kPatienceMs);
        other.hands->script = [](const Sight& sight) {
            return sight.own().position().z > -7 ? Input{.throttle = 5} : Input{};
        };
        qputenv("QT_SCALE_FACTOR", QByteArray::number(scale));
        const Program app("kartbattle", {server.address(other.roomPath()).toString(), "--size",
                                         "800x448", "--quality", "low"});
        qunsetenv("QT_SCALE_FACTOR");
        WId window = 0; // a search can fail while windows come and go
        const QString search =
            QString("search --all --onlyvisible --pid %1 --name /room/").arg(app.processId());
        QVERIFY(QTest::qWaitFor([&] { return (window = xdotool(search).toULongLong()) != 0; },
                                kPatienceMs));
        QTRY_VERIFY_WITH_TIMEOUT(other.kart(1).onTrack() && other.kart(1).protectionTicks == 0 &&
                                     other.kart(0).motion.velocity == Fixed3{},
                                 kPatienceMs);

        const QImage image = QGuiApplication::primaryScreen()->grabWindow(window).toImage();
        QCOMPARE(image.size(), QSize(800, 448) * scale);
        for (const QPoint corner : {image.rect().topLeft(), image.rect().topRight()}) {
            QCOMPARE(image.pixelColor(corner), QColor(0x808080));
        }
        for (const QPoint corner : {image.rect().bottomLeft(), image.rect().bottomRight()}) {
            VERIFY_WITHIN(image.pixelColor(corner).lightness(), 150, 215);
        }
        const QRectF middle(0.25, 0.25, 0.5, 0.4);
        const QRect bar =
            extentOf(image, middle, [](const QColor& each) { return each == QColor(0x46e26b); });
        const QRect kart = extentOf(image, middle, [](const QColor& each) {
            return each.hue() < 14 && each.hsvSaturation() > 185;
        });
        QVERIFY(bar.isValid() && kart.isValid());
        QVERIFY(std::abs(kart.center().x() - image.width() / 2) > image.width() / 12);
        VERIFY_WITHIN((bar.center().x() - kart.center().x()) / scale, -5, 5);
        VERIFY_WITHIN((kart.top() - bar.bottom()) / scale, 0, 16);
    }

    void withoutOpenGlAMessageSaysWhatIsMissing()
    {
        const Desktop desktop;
        qputenv("QT_XCB_GL_INTEGRATION", "none");
        Program app("kartbattle", {"--exit-after", "1"});
        qunsetenv("QT_XCB_GL_INTEGRATION");
        QCOMPARE(app.finish(), 0);
        VERIFY_CONTAINS(app.errors, "no OpenGL driver works on this display");
    }

    void autoQualityStepsDownOnSlowFramesButNotOnAHitch()
    {
        AutoQuality quality(Quality::High);
        for (int frame = 0; frame < 1000; ++frame) {
            quality.note(frame % 50 == 0 ? 300ms : 16ms);
        }
        QCOMPARE(quality.level(), Quality::High);
        for (int frame = 0; frame < 1000; ++frame) {
            quality.note(quality.level() == Quality::High ? 30ms : 18ms);
        }
        QCOMPARE(quality.level(), Quality::Medium);
    }
};

QTEST_MAIN(DisplayTest)
#include "display_test.moc"
