#include "app/view/models.h"

#include "app/view/palette.h"
#include "arena/shapes.h"

#include <QQuaternion>

namespace kb {
namespace {

struct Finish {
    Rgb colour;
    bool painted = false;
};

constexpr Finish kPaint{0xffffff, true};
constexpr Finish kDarkPaint{0x9a9a9a, true};
constexpr Finish kRubber{0x262933};
constexpr Finish kFrame{0x3a4052};
constexpr Finish kSteel{0xc3cad9};
constexpr Finish kWhite{0xf7f5ef};
constexpr Finish kVisor{0x14213d};
constexpr Finish kLamp{0xff5a3c};

// Euler angles in degrees that lay a shape's top toward somewhere.
constexpr QVector3D kToFront{-90, 0, 0};
constexpr QVector3D kToRear{90, 0, 0};
constexpr QVector3D kToRight{0, 0, -90};

class Builder {
public:
    void add(const Shape& shape, Vec3 at, Finish finish, QVector3D angles = {})
    {
        const QQuaternion turn = QQuaternion::fromEulerAngles(angles);
        for (const Triangle& triangle : shape) {
            for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
                vertices.push_back({fromQt(turn * toQt(corner)) + at,
                                    fromQt(turn * toQt(triangle.normal)), channelsOf(finish.colour),
                                    finish.painted ? 1.0F : 0.0F});
            }
        }
    }

    void addBothSides(const Shape& shape, Vec3 at, Finish finish, QVector3D angles = {})
    {
        add(shape, at, finish, angles);
        add(shape, {-at.x, at.y, at.z}, finish, {angles.x(), -angles.y(), -angles.z()});
    }

    Vertices vertices;
};

Shape tube(float width, float height, float taper = 1, int sides = 8)
{
    return cylinderShape({width, height, width}, sides, taper);
}

void addChassis(Builder& kart)
{
    kart.add(boxShape({0.96F, 0.1F, 1.9F}), {0, 0.16F, 0}, kFrame);
    kart.add(boxShape({0.86F, 0.3F, 1.25F}, 0.86F), {0, 0.26F, 0.1F}, kPaint);
    kart.add(boxShape({0.7F, 0.72F, 0.36F}, 0.5F), {0, 0.42F, -0.4F}, kPaint, kToFront);
    kart.add(rampShape({0.16F, 0.1F, 0.7F}), {0, 0.52F, -0.76F}, kWhite, {0, 180, 0});
    kart.add(boxShape({1.34F, 0.1F, 0.24F}, 0.9F), {0, 0.17F, -1.08F}, kWhite);
    kart.addBothSides(boxShape({0.3F, 0.26F, 0.62F}, 0.75F), {0.57F, 0.18F, -0.02F}, kPaint);
    kart.add(boxShape({1.1F, 0.12F, 0.12F}), {0, 0.2F, 1.02F}, kFrame);
    kart.addBothSides(boxShape({0.16F, 0.07F, 0.03F}), {0.43F, 0.225F, 1.085F}, kLamp);
}

void addEngineAndWing(Builder& kart)
{
    kart.add(boxShape({0.56F, 0.34F, 0.36F}, 0.85F), {0, 0.3F, 0.8F}, kSteel);
    kart.addBothSides(tube(0.13F, 0.3F, 1.35F, 6), {0.17F, 0.44F, 0.92F}, kFrame, {72, 0, 0});
    kart.addBothSides(boxShape({0.05F, 0.52F, 0.14F}), {0.34F, 0.42F, 0.84F}, kFrame, {14, 0, 0});
    kart.add(boxShape({1.2F, 0.05F, 0.32F}), {0, 0.92F, 0.98F}, kPaint, {-12, 0, 0});
    kart.addBothSides(boxShape({0.04F, 0.2F, 0.38F}), {0.61F, 0.85F, 0.98F}, kWhite);
}

void addDriver(Builder& kart)
{
    kart.add(boxShape({0.56F, 0.42F, 0.12F}, 0.8F), {0, 0.52F, 0.46F}, kRubber, {10, 0, 0});
    kart.add(boxShape({0.5F, 0.5F, 0.34F}, 0.85F), {0, 0.52F, 0.24F}, kDarkPaint);
    kart.addBothSides(boxShape({0.13F, 0.44F, 0.13F}), {0.25F, 0.92F, 0.2F}, kWhite, {-105, 12, 0});
    kart.add(tube(0.36F, 0.04F), {0, 0.78F, -0.24F}, kRubber, {55, 0, 0});

    const Vec3 neck{0, 0.99F, 0.2F};
    kart.add(tube(0.44F, 0.12F, 1.36F, 10), neck, kWhite);
    kart.add(tube(0.6F, 0.2F, 1, 10), neck + kUp * 0.12F, kWhite);
    kart.add(tube(0.6F, 0.13F, 0.8F, 10), neck + kUp * 0.32F, kPaint);
    kart.add(tube(0.48F, 0.08F, 0.45F, 10), neck + kUp * 0.45F, kPaint);
    kart.add(cylinderShape({0.52F, 0.17F, 0.42F}, 8), neck + Vec3{0, 0.13F, -0.13F}, kVisor);
}

void addBlaster(Builder& kart)
{
    kart.add(boxShape({0.2F, 0.36F, 0.3F}, 0.8F), {0, 0.55F, -0.58F}, kFrame);
    kart.add(tube(0.11F, 0.55F, 1, 6), {0, kMuzzle.y, -0.65F}, kSteel, kToFront);
    kart.add(tube(0.17F, 0.12F, 1, 6), kMuzzle + Vec3{0, 0, 0.12F}, kFrame, kToFront);
}

Vertices kartModel()
{
    Builder kart;
    addChassis(kart);
    addEngineAndWing(kart);
    addDriver(kart);
    addBlaster(kart);
    return kart.vertices;
}

Vertices wheelModel()
{
    Builder wheel;
    wheel.addBothSides(tube(2 * kWheelRadius, 0.06F, 0.82F, 10), {0.1F, 0, 0}, kRubber, kToRight);
    wheel.add(tube(2 * kWheelRadius, 0.2F, 1, 10), {-0.1F, 0, 0}, kRubber, kToRight);
    wheel.add(tube(0.34F, 0.34F, 1, 5), {-0.17F, 0, 0}, kPaint, kToRight);
    return wheel.vertices;
}

Vertices rocketModel()
{
    Builder rocket;
    rocket.add(tube(0.34F, 0.75F), {0, 0, 0.4F}, kWhite, kToFront);
    rocket.add(tube(0.34F, 0.38F, 0), {0, 0, -0.35F}, kPaint, kToFront);
    rocket.add(tube(0.2F, 0.12F, 1.4F), {0, 0, 0.4F}, kFrame, kToRear);
    rocket.add(boxShape({0.8F, 0.4F, 0.05F}, 0.4F), {0, 0, 0.42F}, kPaint, kToFront);
    rocket.add(boxShape({0.05F, 0.4F, 0.8F}, 0.4F), {0, 0, 0.42F}, kPaint, kToFront);
    return rocket.vertices;
}

Vertices repairModel()
{
    Builder kit;
    kit.add(tube(1.25F, 0.26F, 1, 10), {0, 0, 0.13F}, kWhite, kToFront);
    kit.add(boxShape({0.9F, 0.3F, 0.42F}), {0, -0.15F, 0}, kPaint);
    kit.add(boxShape({0.3F, 0.9F, 0.41F}), {0, -0.45F, 0}, kPaint);
    return kit.vertices;
}

Vertices scrapModel()
{
    Builder scrap;
    scrap.add(boxShape(kScrapSize, 0.7F), kUp * (-kScrapSize.y / 2), kPaint);
    return scrap.vertices;
}

Vertices missileModel()
{
    Builder missile;
    missile.add(tube(0.3F, 1.0F), {0, 0, 0.55F}, kFrame, kToFront);
    missile.add(ballShape({0.4F, 0.6F, 0.4F}, 8), {0, 0, -0.25F}, kPaint, kToFront);
    missile.add(boxShape({1.25F, 0.55F, 0.05F}, 0.2F), {0, 0, 0.5F}, kPaint, kToFront);
    missile.add(boxShape({0.05F, 0.35F, 0.75F}, 0.3F), {0, 0, 0.55F}, kWhite, kToFront);
    return missile.vertices;
}

Vertices mineModel()
{
    Builder mine;
    mine.add(tube(1.25F, 0.14F), {0, -0.28F, 0}, kPaint);
    mine.add(tube(1.05F, 0.34F, 0.55F), {0, -0.14F, 0}, kRubber);
    mine.add(tube(0.3F, 0.16F, 0.7F), {0, 0.2F, 0}, kLamp);
    for (int spike = 0; spike < 6; ++spike) {
        const float bearing = 60 * float(spike);
        mine.add(tube(0.17F, 0.42F, 0, 4), forwardOf(bearing * kDegree) * 0.34F, kSteel,
                 {-50, bearing, 0});
    }
    return mine.vertices;
}

Vertices crateModel()
{
    Builder crate;
    crate.add(boxShape({1.2F, 1.2F, 1.2F}), {0, -0.6F, 0}, kPaint);
    for (const float height : {-0.66F, 0.54F}) {
        crate.add(boxShape({1.3F, 0.12F, 1.3F}), {0, height, 0}, kWhite);
    }
    // A question mark on each side, as strokes: x, y, width and height.
    constexpr std::array<std::array<float, 4>, 6> kStrokes{{{0, 0.28F, 0.52F, 0.14F},
                                                            {-0.19F, 0.18F, 0.14F, 0.1F},
                                                            {0.19F, 0.1F, 0.14F, 0.18F},
                                                            {0.095F, -0.02F, 0.33F, 0.13F},
                                                            {0, -0.16F, 0.14F, 0.14F},
                                                            {0, -0.42F, 0.16F, 0.16F}}};
    for (int side = 0; side < 4; ++side) {
        for (const auto& [x, y, width, height] : kStrokes) {
            crate.add(placed(boxShape({width, height, 0.03F}), {x, y, 0.6F}), {}, kVisor,
                      {0, 90 * float(side), 0});
        }
    }
    return crate.vertices;
}

Vertices coilModel()
{
    Builder coil;
    coil.add(ballShape({0.7F, 0.7F, 0.7F}, 8), {0, -0.35F, 0}, kWhite);
    coil.add(ringShape({1.6F, 0.12F, 1.6F}, 12, 0.78F), {0, -0.06F, 0}, kPaint, {22, 0, 0});
    coil.add(ringShape({1.2F, 0.12F, 1.2F}, 12, 0.74F), {0, -0.06F, 0}, kPaint, {-40, 0, 30});
    return coil.vertices;
}

Vertices shieldModel()
{
    Builder shield;
    shield.add(cylinderShape({1.35F, 0.16F, 1.6F}, 5), {0, 0, -0.08F}, kWhite, kToRear);
    shield.add(cylinderShape({1.0F, 0.3F, 1.2F}, 5), {0, 0, -0.15F}, kPaint, kToRear);
    return shield.vertices;
}

Vertices arrowsModel()
{
    Builder arrows;
    for (const auto& [height, finish] : {std::pair(0.65F, kPaint), {0.1F, kWhite}}) {
        arrows.addBothSides(boxShape({0.26F, 0.95F, 0.26F}), {0.08F, height - 0.04F, 0}, finish,
                            {0, 0, 135});
    }
    return arrows.vertices;
}

// The cloth streams out behind the pole.
Vertices flagModel(bool pointed)
{
    Builder flag;
    flag.add(tube(0.11F, 3.5F, 1, 5), {}, kWhite);
    flag.add(ballShape({0.26F, 0.26F, 0.26F}, 6), {0, 3.45F, 0}, kPaint);
    flag.add(boxShape({0.14F, pointed ? 2.1F : 1.4F, 1.4F}, pointed ? 0 : 1), {0, 2.7F, 0.05F},
             kPaint, kToRear);
    return flag.vertices;
}

} // namespace

Vertices verticesOf(Model model)
{
    constexpr std::array<Vertices (*)(), kModelCount> kMakers{kartModel,
                                                              wheelModel,
                                                              scrapModel,
                                                              rocketModel,
                                                              missileModel,
                                                              mineModel,
                                                              repairModel,
                                                              crateModel,
                                                              coilModel,
                                                              shieldModel,
                                                              arrowsModel,
                                                              [] { return flagModel(true); },
                                                              [] { return flagModel(false); }};
    return kMakers[size_t(model)]();
}

Vertices rodModel()
{
    Builder rod;
    rod.add(boxShape({1, 1, 1}), {}, kPaint, kToFront);
    return rod.vertices;
}

Vertices spriteModel()
{
    Vertices corners;
    for (const auto& [x, y] :
         {std::pair(-1.0F, -1.0F), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        corners.push_back({.position = {x, y, 0}, .normal = {0, 0, 1}});
    }
    return corners;
}

} // namespace kb
