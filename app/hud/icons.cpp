#include "app/hud/icons.h"

#include "app/view/palette.h"
#include "shell/text.h"
#include "trace/causes.h"

#include <QHash>
#include <QPainter>
#include <QPainterPath>

#include <ranges>

namespace kb {
namespace {

constexpr Rgb kWhite = 0xf7f5ef;
constexpr Rgb kInk = 0x141a33;

// Within a square from -50 to 50.
struct Part {
    Rgb colour;
    QPainterPath outline;
};

struct Icon {
    std::vector<Part> parts;
    double turn = 0;
};

QPainterPath polygon(std::initializer_list<QPointF> corners)
{
    QPainterPath path;
    path.addPolygon(QPolygonF(corners));
    path.closeSubpath();
    return path;
}

// The right half, from top to bottom.
QPainterPath mirrored(std::initializer_list<QPointF> half)
{
    QPolygonF corners(half);
    for (const QPointF corner : half | std::views::reverse) {
        corners << QPointF(-corner.x(), corner.y());
    }
    QPainterPath path;
    path.addPolygon(corners);
    return path;
}

QPainterPath disc(double radius, double hole = 0)
{
    QPainterPath path;
    path.addEllipse(QPointF(), radius, radius);
    path.addEllipse(QPointF(), hole, hole);
    return path;
}

QPainterPath star(int points, double outer, double inner)
{
    QPolygonF corners;
    for (int corner = 0; corner <= 2 * points; ++corner) {
        corners << QLineF::fromPolar(corner % 2 == 0 ? outer : inner, 90 + 180.0 * corner / points)
                       .p2();
    }
    QPainterPath path;
    path.addPolygon(corners);
    return path;
}

QPainterPath chevron(double y)
{
    return mirrored({{0, y}, {36, y + 30}, {36, y + 52}, {0, y + 22}});
}

QHash<QString, Icon> allIcons()
{
    const Rgb first = kTeams[0].colour;
    const Rgb second = kTeams[1].colour;
    const Part pole{kWhite, polygon({{-36, -46}, {-24, -46}, {-24, 46}, {-36, 46}})};
    const Part flame{0xffc93c, mirrored({{10, 30}, {0, 58}})};
    return {
        {"rocket",
         {{flame,
           {colourOf(Item::Rockets), mirrored({{0, -56}, {14, -28}, {14, 6}, {30, 32}, {0, 28}})},
           {kWhite, mirrored({{14, -26}, {14, 26}})}},
          45}},
        {"missile",
         {{flame,
           {colourOf(Item::Missile), mirrored({{0, -12}, {38, 30}, {0, 22}})},
           {kWhite, mirrored({{9, -30}, {9, 30}})},
           {colourOf(Item::Missile), mirrored({{0, -58}, {14, -40}, {14, -26}})}},
          45}},
        {"mine",
         {{{kWhite, star(8, 48, 26)}, {colourOf(Item::Mines), disc(31)}, {kInk, disc(10)}}}},
        {"shockwave",
         {{{colourOf(Item::Shockwave), disc(46, 35)},
           {colourOf(Item::Shockwave), disc(27, 17)},
           {kWhite, disc(10)}}}},
        {"shield",
         {{{kWhite, mirrored({{0, -47}, {40, -33}, {36, 16}, {0, 47}})},
           {colourOf(Item::Shield), mirrored({{0, -34}, {28, -24}, {25, 10}, {0, 32}})}}}},
        {"boost", {{{colourOf(Item::Boost), chevron(-46)}, {kWhite, chevron(-8)}}}},
        {"bullet",
         {{{0xffc93c, mirrored({{0, -48}, {15, -24}, {15, 38}})},
           {kWhite, mirrored({{18, 24}, {18, 40}})}},
          90}},
        {"ram", {{{0xffc93c, star(7, 49, 24)}, {kWhite, star(7, 24, 12)}}}},
        {"fall", {{{kWhite, mirrored({{14, -44}, {14, 0}, {38, 0}, {0, 46}})}}}},
        {"team0", {{{first, polygon({{0, -44}, {47, 40}, {-47, 40}})}}}},
        {"team1", {{{second, mirrored({{39, -39}, {39, 39}})}}}},
        {"flag0", {{{first, polygon({{-26, -44}, {46, -14}, {-26, 16}})}, pole}}},
        {"flag1", {{{second, polygon({{-26, -44}, {40, -44}, {40, 10}, {-26, 10}})}, pole}}},
        {"self", {{{kWhite, mirrored({{0, -46}, {38, 42}, {0, 22}})}}}},
        {"danger", {{{0xff3b30, mirrored({{0, -30}, {47, 26}, {0, 8}})}}}},
        {"ready",
         {{{0x46e26b,
            polygon({{-46, 4}, {-28, -14}, {-12, 4}, {28, -40}, {46, -22}, {-12, 40}})}}}},
    };
}

QString urlOf(const QString& name)
{
    return "image://art/icon/" + name;
}

} // namespace

QString iconOf(Item item)
{
    constexpr std::array kNames{"",          "",       "rocket", "missile", "mine",
                                "shockwave", "shield", "boost",  ""};
    const QString name = kNames[size_t(item)];
    return name.isEmpty() ? name : urlOf(name);
}

QString iconOf(Weapon weapon)
{
    return urlOf(toQt(nameOf(weapon)));
}

QString iconOf(Team team, bool flag)
{
    return team == NoTeam ? QString() : urlOf((flag ? "flag" : "team") + QString::number(team));
}

QImage drawIcon(const QString& name, int size)
{
    static const QHash<QString, Icon> kIcons = allIcons();
    const Icon icon = kIcons.value(name);
    QImage image(size, size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setWindow(-55, -55, 110, 110);
    painter.rotate(icon.turn);
    for (const Part& part : icon.parts) {
        painter.strokePath(part.outline,
                           QPen(QColor(kInk), 10, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    for (const Part& part : icon.parts) {
        painter.fillPath(part.outline, QColor(part.colour));
    }
    return image;
}

} // namespace kb
